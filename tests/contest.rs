//! Contests: rosters, entrants who leave or come late, ratings and fairness.
#![cfg(feature = "tools")]

use crate::common;

use common::matches::{column, games, number, summary};
use common::{Scratch, assert_says, complaint, resaved};
use serde_json::{Value, json};

const SMALL: &str = "--rules size~5x5~fleet~3,2 --seed 1 --json";
const ROSTER: &str =
    "name,command,option.Level\nAna,dreadfish,1\nБорис,dreadfish,8\n\"Cy, jr\",dreadfish,\n";

fn contest(scratch: &Scratch, roster: &str, more: &str) -> String {
    let roster = scratch.write("roster.csv", roster);
    format!("match --roster {roster} {SMALL} --games 4 {more}")
}

#[test]
fn a_roster_as_people_save_it_is_the_same_as_flags() {
    let scratch = Scratch::new();
    let by_flags = summary(&format!(
        "match {SMALL} --games 4 --engine name=Ana option.Level=1 --engine name=Борис option.Level=8 \
         --engine name=Cy,~jr option.Level=3"
    ));
    for roster in [
        ROSTER.to_owned(),
        resaved(ROSTER).replace("  \r", "\r"),
        ROSTER.replace(',', ";").replace("Cy; jr", "Cy, jr"),
// As pandas writes whole numbers in a column that has gaps.
ROSTER.replace(",1\n", ",1.0\n").replace(",8\n", ",8.0\n"),
ROSTER.replace(',', ";").replace("Cy; jr", "Cy, jr").replace(";8\n", ";8,00\n"),
        "Class 7b\t\t\n\t\t\nMarks\tOption.level\t Name \tCMD\n5\t1\tAna\tdreadfish\n# away\n\t8\tБорис\tDreadfish\n\t\tCy, jr\tdreadfish".into(),
    ] {
        let line = contest(&scratch, &roster, "--each option.Level=3");
        assert_eq!(summary(&line), by_flags, "{roster}");
        // As a spreadsheet saves "Unicode text".
        let marked = format!("\u{feff}{}", roster.trim_start_matches('\u{feff}'));
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(bytes_of).collect();
            std::fs::write(scratch.path("roster.csv"), bytes).unwrap();
            assert_eq!(summary(&line), by_flags, "{roster}");
        }
    }
}

#[test]
fn a_bad_roster_is_refused_with_its_line_and_cause() {
    let scratch = Scratch::new();
    for (roster, cause) in [
        ("Ana,dreadfish\n", "no row has the heading command"),
        ("name,command\n", "no entrants"),
        ("name,command,cmd\n", "line 1: two columns mean"),
        (
            "name,command\r\n\r\nAna,\r\n",
            "line 3: \"Ana\" has no command",
        ),
        (
            "name,command\nCy, jr,dreadfish\n",
            "line 2: \"dreadfish\" stands under no heading",
        ),
        (
            "name,command\nAna,python3 'my bot.py\n",
            "unclosed quotation mark",
        ),
        (
            "name,command\n#1 Fan,cd bot && ./bot\n",
            "line 2: no shell runs a command",
        ),
        ("name,command,format\nAna,bot,chess\n", "chess"),
        (
            include_str!("faults/roster-open-quote.csv"),
            "line 3: a cell opens a quotation mark",
        ),
        (
            "name,command,notes\nA,dreadfish,\"late\nB,dreadfish,\"good\"\n",
            "line 2: a cell opens",
        ),
        (
            "\"Class 7\nname,command\nA,dreadfish\n",
            "line 1: a cell opens",
        ),
        (
            include_str!("faults/roster-hash-name.csv"),
            "line 3: \"#Winning\" may be a name or a comment",
        ),
    ] {
        assert_says(&complaint(&contest(&scratch, roster, ""), 1), cause);
    }
    let twice = contest(&scratch, "name,command\nAna,dreadfish\nAna,dreadfish\n", "");
    assert_says(&complaint(&twice, 2), "Ana");
}

#[test]
fn a_bot_that_cannot_start_is_withdrawn_and_may_come_back_mended() {
    let scratch = Scratch::new();
    let resume = format!("--resume --record {}", scratch.word("games"));
    let without = summary(&contest(
        &scratch,
        &format!("{ROSTER}Di,./absent,\n"),
        &resume,
    ));
    assert_eq!(column(&without, "games"), [8, 8, 8, 0]);
    let reason = &without["engines"][3]["withdrawn"]["reason"];
    assert_says(reason.as_str().unwrap(), "./absent: there is no such file");
    assert_eq!(
        summary(&format!("report --json {}", scratch.word("games"))),
        without
    );

    let mended = summary(&contest(
        &scratch,
        &format!("{ROSTER}Di,dreadfish,2\n"),
        &resume,
    ));
    assert_eq!(column(&mended, "games"), [12; 4]);
    assert!(column(&mended, "withdrawn").iter().all(Value::is_null));

    let lonely = contest(&scratch, "name,command\nAna,dreadfish\nDi,./absent\n", "");
    assert_says(
        &complaint(&lonely, 1),
        "too many engines have been withdrawn",
    );
}

#[test]
fn a_contest_resumes_with_a_late_entrant_or_without_an_earlier_one() {
    let scratch = Scratch::new();
    let resume = format!("--resume --record {}", scratch.word("games"));
    summary(&contest(&scratch, ROSTER, &resume));
    let before = scratch.read("games");

    let with_late = format!("{ROSTER}Di,dreadfish,2\n");
    let joined = summary(&contest(&scratch, &with_late, &resume));
    assert_eq!(joined, summary(&contest(&scratch, &with_late, "")));
    assert!(scratch.read("games").starts_with(&before));
    let numbers: Vec<Value> = games(&scratch.read("games"))
        .iter()
        .map(|game| game["game"].clone())
        .collect();
    assert_eq!(numbers, (1..=24).collect::<Vec<_>>());

    let left = summary(&contest(
        &scratch,
        &with_late.replace("Ana,dreadfish,1\n", ""),
        &resume,
    ));
    assert_eq!(column(&left, "games"), [12, 8, 8, 8]);
    assert_eq!(left["engines"][0]["rank"], Value::Null);
    assert_eq!(
        summary(&format!("report --json {}", scratch.word("games"))),
        left
    );
}

#[test]
fn a_contest_resumes_however_the_path_of_its_roster_is_spelled() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("ana")).unwrap();
    let resume = format!("--resume --record {}", scratch.word("games"));
    let line = contest(
        &scratch,
        "name,command,dir\nAna,dreadfish,ana\nBo,dreadfish,\n",
        &resume,
    );
    assert_eq!(
        summary(&line),
        summary(&line.replace("roster.csv", "ana/../roster.csv"))
    );
}

#[test]
fn a_gauntlet_is_rated_on_one_scale() {
    let played = summary(&format!(
        "match --engine option.Level=2 --engine option.Level=1 --engine option.Level=8 \
         --tournament gauntlet --games 300 {SMALL}"
    ));
    let ratings: Vec<f64> = column(&played, "rating").iter().map(number).collect();
    assert!(ratings.iter().sum::<f64>().abs() < 1e-6);
    for other in [1, 2] {
        let meeting = &played["engines"][other]["against"][0];
        let odds = number(&meeting["wins"]) / number(&meeting["losses"]);
        assert!(
            (ratings[other] - ratings[0] - 400.0 * odds.log10()).abs() < 3.0,
            "{played}"
        );
        let interval = &played["engines"][other]["rating_interval"];
        assert!((number(&interval[0])..number(&interval[1])).contains(&ratings[other]));
    }
}

#[test]
fn equal_engines_score_alike_on_a_list_of_even_length() {
    let scratch = Scratch::new();
    let played = summary(&format!(
        "match --engine --engine --rules size~1x6~fleet~3 --fleets {} --games 4000 --seed 1 --json",
        scratch.write("fleets", "0 2 h 3\n0 0 h 3\n")
    ));
    // Three standard errors.
    assert!(
        number(&played["engines"][0]["elo"]).abs() < 16.5,
        "{played}"
    );
}

#[test]
fn a_pair_has_the_same_fleets_and_the_other_first_move_even_when_it_is_resumed() {
    for fleets in ["", "--fleets border"] {
        let scratch = Scratch::new();
        let line = format!(
            "match --engine option.Level=2 --engine --rules size~5x5~fleet~3,2~salvo~afloat --seed 1 \
             --json --paired --games 20 --concurrency 2 {fleets} --resume --record {}",
            scratch.word("games")
        );
        let whole = summary(&line);
        let text = scratch.read("games");
        let played = games(&text);
        let mut pairs = [0; 3];
        for pair in played.chunks(2) {
            assert_eq!(pair[0]["fleets"], pair[1]["fleets"]);
            assert_eq!([&pair[0]["first"], &pair[1]["first"]], [0, 1]);
            pairs[pair.iter().filter(|game| game["winner"] == 0).count()] += 1;
        }
        assert_ne!(played[0]["fleets"], played[2]["fleets"]);
        assert_eq!(whole["engines"][0]["against"][0]["pairs"], json!(pairs));

        scratch.write(
            "games",
            &text.split_inclusive('\n').take(3).collect::<String>(),
        );
        assert_eq!(summary(&line), whole);
        assert_eq!(games(&scratch.read("games")), played);
    }
    assert_says(
        &complaint("match --engine --engine --paired --games 3", 2),
        "even",
    );
}

#[test]
fn a_name_may_start_with_a_hash_and_a_note_may_have_several_lines() {
    let scratch = Scratch::new();
    let roster = "name,command,notes\n\"#Winning\",dreadfish,\"two\r\n\"\"lines\"\"\"\n# Gone,dreadfish\n#todo\nBo,dreadfish\n";
    assert_eq!(
        column(&summary(&contest(&scratch, roster, "")), "name"),
        ["#Winning", "Bo"]
    );
}

fn roster_of(bots: usize) -> String {
    let rows = (0..bots).map(|bot| format!("bot {bot:02},dreadfish,{}\n", 1 + bot % 3));
    "name,command,option.Level\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn a_record_names_only_its_own_engines_and_a_contest_resumes_before_all_have_played() {
    let scratch = Scratch::new();
    let resume = format!("--independent --resume --record {}", scratch.word("games"));
    let line = contest(&scratch, &roster_of(6), &resume);
    let whole = summary(&line);
    let text = scratch.read("games");
    for game in games(&text) {
        assert_eq!(json!(column(&game["setup"], "name")), game["names"]);
    }
    scratch.write(
        "games",
        &text.split_inclusive('\n').take(2).collect::<String>(),
    );
    assert_eq!(summary(&line), whole);
    assert_eq!(games(&scratch.read("games")), games(&text));

    let mut files = String::new();
    for part in [3, 1, 2] {
        let file = scratch.word(&format!("part {part}"));
        let line = contest(
            &scratch,
            &roster_of(6),
            &format!("--shard {part}/3 --resume --record {file}"),
        );
        let played = summary(&line);
        scratch.write(
            &format!("part {part}"),
            scratch
                .read(&format!("part {part}"))
                .lines()
                .nth(1)
                .unwrap(),
        );
        assert_eq!(summary(&line), played);
        files += &format!(" {file}");
    }
    assert_eq!(summary(&format!("report --json {files}")), whole);
}

#[test]
fn shots_count_the_same_games_as_games_do() {
    let scratch = Scratch::new();
    let resume = format!("--resume --record {}", scratch.word("games"));
    summary(&contest(&scratch, &roster_of(3), &resume));
    let left = summary(&contest(&scratch, &roster_of(2), &resume));
    let without = summary(&contest(&scratch, &roster_of(2), ""));
    for key in ["games", "shots", "accuracy"] {
        assert_eq!(column(&left, key)[..2], column(&without, key));
    }
}

#[test]
fn a_second_resume_of_a_running_match_is_refused() {
    let scratch = Scratch::new();
    let file = scratch.path("games").display().to_string();
    let words = [
        "match",
        "--engine",
        "--engine",
        "--independent",
        "--rules",
        "3x3 fleet 2",
        "--resume",
        "--record",
        &file,
    ];
    let mut first = common::command(&words)
        .args(["--games", "1000000000"])
        .spawn()
        .unwrap();
    while std::fs::read(&file).unwrap_or_default().is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let resume = |more: &[&str]| {
        common::finish(
            common::command(&words).args(["--games", "1"]).args(more),
            "",
        )
    };
    let refused = [resume(&[]), resume(&["--shard", "1/2"])];
    first.kill().unwrap();
    first.wait().unwrap();
    for run in refused {
        assert_eq!(run.code, Some(1));
        assert_says(&run.err, "another match is playing into this file");
    }
    assert_eq!(resume(&[]).code, Some(0));
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn an_engine_has_no_rank_in_any_table_until_it_has_enough_games() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let play = |engines: &str, games: usize| {
        common::output(&format!(
            "match --rules size~5x5~fleet~3,2 --seed 1 {engines} --games {games} --record {}",
            scratch.word("part")
        ));
        let records = scratch.read("part");
        std::fs::remove_file(scratch.path("part")).unwrap();
        records
    };
    let veterans = play("--engine name=strong --engine name=weak option.Level=1", 90);
    let newcomer = play(
        "--engine name=strong --engine name=newcomer option.Level=1",
        1,
    );
    scratch.write("games", &(veterans + &newcomer));

    let json = summary(&format!("report {file} --json"));
    assert_eq!(column(&json, "name"), ["strong", "weak", "newcomer"]);
    assert_eq!(column(&json, "rank"), [json!(1), json!(2), Value::Null]);
    let report = |format: &str| common::output(&format!("report {file} --format {format}"));
    for format in ["text", "markdown"] {
        let text = report(format).replace('|', " ");
        let rows = text
            .lines()
            .map(|line| Vec::from_iter(line.split_whitespace().take(2)));
        let ranks: Vec<_> = rows
            .filter(|row| row.ends_with(&["newcomer"]))
            .map(|row| row[0].trim_start_matches('\\'))
            .collect();
        assert_eq!(ranks, ["-", "-"], "{text}");
        assert_says(&text, "no rank until it has played 10 games");
    }
    assert_says(&report("csv"), ",\"\",\"newcomer\",");
    assert_eq!(report("html").matches("class=\"rank\"").count(), 2);
}
