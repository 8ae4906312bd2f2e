//! Shapes, heads and land over the protocol. `counting` and `crossing` check their odds.

use crate::common::{Engine, Scratch};

fn reply_after(setup: &str, line: &str) -> String {
    let mut engine = Engine::new();
    engine.tell(setup);
    engine.ask(line)
}

#[test]
fn bad_shapes_and_land_are_refused_with_their_cause() {
    let cases = [
        (
            "newgame fleet xxx/x",
            "error syntax row 2 of the shape has 1 cells",
        ),
        (
            "newgame fleet xo/xx",
            "error syntax \"o\" is no part of a shape",
        ),
        (
            "newgame fleet ../..,2",
            "error syntax the shape has no deck",
        ),
        ("newgame fleet @x@", "error syntax the shape has 2 heads"),
        (
            "newgame fleet xxxxxxxxx/x........",
            "error range a shape of 2x9",
        ),
        ("newgame planes tell hits", "error rules a ship with a head"),
        (
            "newgame planes size 5x5",
            "error rules the fleet cannot be laid out",
        ),
        (
            "newgame size 3x3 fleet 2 land D1",
            "error range the land at 3 0 is off the board",
        ),
        (
            "newgame size 1x3 fleet 2 land A2",
            "error rules the fleet cannot be laid out",
        ),
        (
            "place A1 xx/x.",
            "error placement A1 xx/x. lies on the land at A1",
        ),
        (
            "place B2 .xx/xx.",
            "error placement B2 .xx/xx. is not in the fleet; ships left to place: xx./.xx,xx/x.",
        ),
        ("result A1 miss", "error range A1 is land"),
        ("go cells A1", "error range A1 is land"),
        ("board x..../...../...../.....", "error range 0 0 is land"),
        (
            "result B2 sunk 4 at B2 xx/x.",
            "error syntax a wreck of 4 cells cannot have the shape xx/x.",
        ),
        (
            "heatmap heads",
            "error range no ship of the fleet has a head",
        ),
    ];
    for (line, start) in cases {
        let reply = reply_after(
            "newgame size 4x5 fleet xx./.xx,xx/x. mirror no tell wreck land A1",
            line,
        );
        assert!(reply.starts_with(start), "{line}: {reply}");
    }
}

#[test]
fn rules_as_people_type_them_mean_the_same() {
    let clean = "rules size 6x6 fleet xxx/x..,3,2 touch any again no land 0 1, 2 3";
    for typed in [
        "6x6 land A2, C4 fleet 2,xxx,xxx/x..",
        "6x6 land a2 c4 fleet 2 XXX XXX/X...",
        "land 2,3 0,1 fleet x/x/x, ..../xxx./x..., 2, size 6",
        "fleet 3,2,xxx/x.. land (0,1), (2,3) 6x6.",
    ] {
        assert_eq!(
            reply_after(&format!("newgame {typed}"), "rules"),
            clean,
            "{typed}"
        );
    }
}

#[test]
fn mirror_images_are_one_kind_of_ship_unless_ships_may_not_be_flipped() {
    let layouts = |rules: &str| reply_after(&format!("newgame size 2x6 fleet {rules}"), "heatmap");
    // On two rows, two of them lie side by side in 3 ways if they are alike, and else in 2.
    assert_eq!(
        layouts("xx./.xx,xx./.xx mirror no"),
        "heatmap exact layouts 3"
    );
    assert_eq!(
        layouts("xx./.xx,.xx/xx. mirror no"),
        "heatmap exact layouts 2"
    );
    assert_eq!(layouts("xx./.xx,.xx/xx."), "heatmap exact layouts 8");
}

#[test]
fn a_plane_sinks_at_its_head_and_its_body_answers_on() {
    let mut engine = Engine::new();
    engine.tell("newgame size 3x3 fleet @xx,@xx tell name; place A1 @xx, C1 xx@");
    let answers = ["A2", "A1", "A3", "C3"].map(|cell| engine.ask(&format!("fire {cell}")));
    assert_eq!(
        answers,
        ["hit ship 1", "sunk 3 ship 1", "hit ship 1", "sunk 3 ship 2"]
    );
    assert_eq!(engine.ask("state"), "state winner opponent");
    engine.tell("newgame size 3x3 fleet @xx,@xx tell sunk; board sx./.../..s");
    assert!(engine.ask("go").starts_with("error state"));
}

#[test]
fn a_profile_with_land_loads_after_an_editor_has_changed_its_spacing() {
    let scratch = Scratch::new();
    let path = scratch.path("profile");
    let mut engine = Engine::new();
    engine.tell("opponent Ann; newgame 5x5 fleet xx/x.,2 land A1, B2; C3 hit");
    engine.tell(&format!("profile save {}", path.display()));
    let saved = std::fs::read_to_string(&path).unwrap();
    scratch.write(
        "profile",
        &saved.replace(", ", ",").replace("land", " LAND "),
    );
    assert_eq!(
        engine.ask(&format!("profile load {}", path.display())),
        "ok"
    );
}

#[test]
fn a_board_too_large_to_count_is_sampled_within_its_stated_error() {
    let mut engine = Engine::new();
    engine.tell("newgame brazilian");
    let (reply, chances) = engine.heat();
    assert!(reply.starts_with("heatmap sampled"), "{reply}");
    let error: f64 = reply.rsplit(' ').next().unwrap().parse().unwrap();
    // The true map is symmetric, so a cell and its image differ only by their errors.
    for (chance, image) in chances.iter().zip(chances.iter().rev()) {
        assert!(
            (chance - image).abs() < 6.0 * error,
            "{chance} {image} {error}"
        );
    }
}

#[cfg(feature = "tools")]
mod in_the_tools {
    use crate::common::matches::games;
    use crate::common::{Engine, Scratch, assert_says, output, tool};

    const ISLAND: &str = "size~4x4~fleet~xxx/.x.,2~land~A1,D4";

    #[test]
    fn a_person_places_a_shape_by_hand_and_cannot_fire_at_land() {
        let typed = "A1 xxx/.x.\nB2 9\nB2 xx/xx\nA2 xxx/.x.\nD1 h\nA1\nrules\nquit\n";
        let scratch = Scratch::new();
        let file = scratch.word("games");
        let run = tool(
            &format!("play --by-hand --record {file} --rules {ISLAND}"),
            typed,
        );
        assert_says(&run.out, "That ship lies on land.");
        assert_eq!(run.out.matches("Give a number from 1 to 4.").count(), 2);
        assert_says(&run.out, " A  ^  B  B  B");
        assert_says(&run.out, "A1 is land.");
        assert_says(&run.out, "×1\nx x x\n. x .");
        assert_says(&run.out, "Afloat: xxx/.x. 2");
    }

    #[test]
    fn the_adviser_follows_planes_in_each_language() {
        for (language, body, head) in [
            ("en", "body", "head"),
            ("es", "cuerpo", "cabeza"),
            ("ru", "корпус", "голова"),
        ] {
            let flags = format!("--no-save --lang {language} --rules size~1x5~fleet~@xx~tell~sunk");
            let run = tool(
                &format!("advise {flags}"),
                &format!("0 1 {body}\n0 3 {head}\nhistory\n"),
            );
            // The head is on one of three cells.
            let map = run
                .out
                .lines()
                .filter(|line| line.contains('X') && line.matches("33").count() == 3);
            assert_eq!(map.count(), 1, "{}", run.out);
            assert_says(&run.out, &format!(" {body}\n  2: "));
            assert_says(&run.out, &format!(" {head}\n"));
        }
        let run = tool("advise --no-save --rules planes", "h\nb\nhistory\n");
        assert_says(&run.out, "h could be a hit or a head.");
        assert_says(&run.out, " body\n");
    }

    #[test]
    fn the_adviser_takes_a_drawn_wreck_and_any_sign_for_land() {
        let advise = |typed| {
            tool(
                &format!("advise --no-save --rules {ISLAND}~tell~wreck"),
                typed,
            )
            .out
        };
        let told = advise("A1 miss\nA2 hit, A3 hit, A4 hit\nB3 sunk 4 at A2 xxx/.x.\nhistory\n");
        assert_says(&told, "A1 is land.");
        assert_says(&told, "B3 sunk 4, on A2 A3 A4 B3");
        assert_says(
            &advise("board ^.../.x../..../...^\nhistory\n"),
            "board ..../.x../..../....",
        );
    }

    #[test]
    fn records_of_shapes_and_land_are_replayed_reviewed_and_reported() {
        for rules in [
            ISLAND,
            "size~5x5~fleet~.@./xxx,2~tell~wreck~salvo~2~answers~totals~land~C3",
        ] {
            let scratch = Scratch::new();
            let file = scratch.word("games");
            output(&format!(
                "match --engine option.Level=1 --engine --games 4 --rules {rules} --record {file}"
            ));
            for game in games(&scratch.read("games")) {
                assert!(game["forfeit"].is_null(), "{game}");
                let mut engine = Engine::new();
                let [rules, fleet] =
                    [&game["rules"], &game["fleets"][0]].map(|text| text.as_str().unwrap());
                engine.tell(&format!("newgame {rules}; place {fleet}"));
            }
            assert_says(&output(&format!("replay {file}")), "^");
            assert_says(&output(&format!("review --heat {file}")), "wins");
            assert_says(&output(&format!("diagnose {file}")), "Dreadfish 1");
        }
    }
}
