//! A long run of commands that crosses rules, priors, learning and profiles, and checks each reply
//! against the oracle. The fuzz target `crossing` makes the same run from its own choices.

use std::path::Path;

use dreadfish::Session;

use super::oracle::{Cell, Rules, Ship, has_sunk};

/// Rows, columns, land, and the fleet in the order of its numbers.
type Board = (usize, usize, &'static [Cell], &'static [&'static str]);

const PLANE: &str = "..@../xxxxx/..x../.xxx.";
/// Each has room under every touch rule.
const BOARDS: [Board; 14] = [
    (4, 2, &[], &["2", "2"]),
    (1, 9, &[], &["3", "2", "1"]),
    (4, 4, &[], &["3", "2"]),
    (3, 5, &[], &["2", "2", "1"]),
    (4, 4, &[], &["4", "2", "2"]),
    (7, 7, &[], &["4", "3", "3", "2", "1"]),
    (10, 10, &[], &["5", "4", "3", "3", "2"]),
    (4, 4, &[(1, 1)], &["3", "xx/x."]),
    (4, 4, &[], &["@xx", "@xx"]),
    (3, 5, &[(0, 2), (2, 4)], &["x./.x", "x./.x", "1"]),
    (4, 4, &[(3, 3)], &["xx./.xx", "@x"]),
    (3, 5, &[], &["2", "@x", "@"]),
    (
        7,
        7,
        &[(3, 3), (3, 4)],
        &["xxx/x.x/xxx", ".x./x.x", "2", "1"],
    ),
    (10, 10, &[], &[PLANE, PLANE]),
];
/// On a larger board the oracle cannot list every layout.
const LARGEST_LISTED_AREA: usize = 16;

pub struct Run<'a> {
    session: Session,
    /// A number below the given one.
    choose: &'a mut dyn FnMut(usize) -> usize,
    profile: &'a Path,
    /// All that was sent, to show with a failure.
    script: String,
    rules: Rules,
    enemy: Vec<Ship>,
    at_enemy: Vec<Vec<Cell>>,
    at_engine: Vec<Vec<Cell>>,
    prior: &'static str,
    has_opponent: bool,
}

impl<'a> Run<'a> {
    /// It keeps a profile in that file.
    pub fn new(choose: &'a mut dyn FnMut(usize) -> usize, profile: &'a Path) -> Run<'a> {
        let (rows, cols, land, fleet) = BOARDS[choose(BOARDS.len())];
        let mut run = Run {
            session: Session::new(),
            choose,
            profile,
            script: String::new(),
            rules: Rules {
                rows,
                cols,
                fleet,
                land,
                mirror: true,
                touch: "any",
                tell: "length",
                answers: "each",
            },
            enemy: Vec::new(),
            at_enemy: Vec::new(),
            at_engine: Vec::new(),
            prior: "uniform",
            has_opponent: false,
        };
        run.tell("setoption name Seed value 1");
        run.start_game();
        run
    }

    pub fn step(&mut self) {
        let is_over = has_sunk(&self.enemy, &self.at_enemy);
        match (self.choose)(24) {
            0 => self.start_game(),
            1 => self.change_an_option(),
            2 => self.change_opponent(),
            3 => self.save_and_load_profile(),
            4 => self.save_and_restore(),
            5 => self.tell(&format!("reveal {}", listed(&self.enemy))),
            6 if self.at_enemy.pop().is_some() => self.tell("undo result"),
            // These can take a second on a large board.
            7..=9 if !self.is_small() && (self.choose)(8) > 0 => {}
            7 | 8 => self.check_layouts(),
            9 => self.check_heat_map(),
            14 if self.is_small() => self.check_state_and_picture(),
            10 | 11 => self.fire_at_engine(),
            _ if is_over => self.start_game(),
            12 => self.follow_go(),
            13 => self.finish_game(),
            _ => self.shoot_at_random(),
        }
    }

    fn is_small(&self) -> bool {
        self.rules.rows * self.rules.cols <= LARGEST_LISTED_AREA
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[(self.choose)(items.len())].clone()
    }

    #[track_caller]
    fn check(&self, holds: bool, what: impl std::fmt::Debug) {
        assert!(holds, "{what:?} after\n{}", self.script);
    }

    /// The lines of a reply, whose last must begin with `start`. That is cut off.
    fn ask(&mut self, line: &str, start: &str) -> (Vec<String>, String) {
        self.script += &format!("{line}\n");
        let mut lines = self.session.send(line);
        let last = lines.pop().unwrap();
        self.check(last.starts_with(start) && !last.starts_with("error"), &last);
        (lines, last[start.len()..].trim().into())
    }

    fn tell(&mut self, line: &str) {
        self.ask(line, "ok");
    }

    /// The board mostly stays, as only then does learning carry over.
    fn start_game(&mut self) {
        if (self.choose)(5) == 0 {
            (
                self.rules.rows,
                self.rules.cols,
                self.rules.land,
                self.rules.fleet,
            ) = self.one_of(&BOARDS);
            self.rules.mirror = self.one_of(&[true, true, false]);
        }
        if (self.choose)(3) == 0 {
            self.rules.touch = self.one_of(&["any", "any", "corners", "none"]);
        }
        self.rules.tell = self.one_of(&["length", "wreck", "name", "sunk", "hits"]);
        self.rules.answers = self.one_of(&["each", "each", "volley", "totals"]);
        if self.rules.has_heads() && self.rules.tell == "hits" {
            let reply = self.session.send(&format!("newgame {}", self.rules));
            self.check(
                reply[0].starts_with("error rules a ship with a head"),
                reply,
            );
            self.rules.tell = "sunk";
        }
        self.tell(&format!("newgame {}", self.rules));
        self.at_enemy.clear();
        self.at_engine.clear();
        self.enemy.clear();
        while let Some(kind) = self.rules.fleet.get(self.enemy.len()) {
            let places = self.rules.places(kind, &self.enemy);
            if places.is_empty() {
                // The first places always leave room, so this ends when a fuzzer's bytes do.
                self.enemy.clear();
            } else {
                let ship = self.one_of(&places);
                self.enemy.push(ship);
            }
        }
    }

    fn change_an_option(&mut self) {
        self.prior = self.one_of(&["uniform", "human", "robust", "hidden"]);
        let level = self.one_of(&[2, 8, 9, 9, 9]);
        let placement = self.one_of(&[
            "auto", "uniform", "hidden", "human", "border", "packed", "apart",
        ]);
        self.tell(&format!("setoption name Prior value {}", self.prior));
        self.tell(&format!("setoption name Level value {level}"));
        self.tell(&format!("setoption name Placement value {placement}"));
    }

    fn change_opponent(&mut self) {
        let line = self.one_of(&[
            "opponent Ann",
            "opponent Ann",
            "opponent Bob",
            "profile off",
        ]);
        self.has_opponent = line != "profile off";
        self.tell(line);
    }

    /// What is loaded is saved the same again.
    fn save_and_load_profile(&mut self) {
        if !self.has_opponent {
            return self.change_opponent();
        }
        let path = self.profile.display();
        let _ = std::fs::remove_file(self.profile);
        self.tell(&format!("profile save {path}"));
        let saved = std::fs::read_to_string(self.profile).unwrap();
        let mut other = Session::new();
        for verb in ["load", "save"] {
            let reply = other.send(&format!("profile {verb} {path}"));
            self.check(reply == ["ok"], reply);
        }
        self.check(
            std::fs::read_to_string(self.profile).unwrap() == saved,
            saved,
        );
        self.tell(&format!("profile load {path}"));
    }

    fn save_and_restore(&mut self) {
        let (_, game) = self.ask("save", "save");
        self.tell(&format!("restore {game}"));
        self.ask("save", &format!("save {game}"));
    }

    /// As many of the cells that `volleys` have left as the rules let one call at once.
    fn random_volley(&mut self, volleys: &[Vec<Cell>]) -> Vec<Cell> {
        let mut open = self.rules.water();
        open.retain(|cell| !volleys.iter().any(|volley| volley.contains(cell)));
        let shots = self.volley_size().min(open.len());
        (0..shots)
            .map(|_| open.swap_remove((self.choose)(open.len())))
            .collect()
    }

    fn volley_size(&mut self) -> usize {
        if self.rules.answers == "each" {
            1
        } else {
            1 + (self.choose)(5)
        }
    }

    fn shoot_at_random(&mut self) {
        let cells = self.random_volley(&self.at_enemy.clone());
        self.report(cells);
    }

    /// In one go, so that there are whole games to learn from.
    fn finish_game(&mut self) {
        let shot = self.at_enemy.concat();
        let mut decks: Vec<Cell> = self.enemy.iter().flat_map(Ship::vital_cells).collect();
        decks.retain(|deck| !shot.contains(deck));
        while !decks.is_empty() {
            let shots = self.volley_size().min(decks.len());
            let cells = (0..shots)
                .map(|_| decks.swap_remove((self.choose)(decks.len())))
                .collect();
            self.report(cells);
        }
    }

    fn follow_go(&mut self) {
        let shot = self.at_enemy.concat();
        let shots = self
            .volley_size()
            .min(self.rules.water().len() - shot.len());
        let size = if self.rules.answers == "each" {
            String::new()
        } else {
            format!("shots {shots}")
        };
        let (_, chosen) = self.ask(&format!("go nodes 2000 {size}"), "bestshot");
        let is_chosen = |&(row, col): &Cell| {
            chosen
                .split(", ")
                .any(|cell| cell == format!("{row} {col}"))
        };
        let mut cells = self.rules.water();
        cells.retain(|cell| is_chosen(cell) && !shot.contains(cell));
        self.check(cells.len() == shots, &chosen);
        self.report(cells);
    }

    /// No true answer may be refused.
    fn report(&mut self, cells: Vec<Cell>) {
        let named = cell_list(&cells);
        self.at_enemy.push(cells);
        let answers = self
            .rules
            .answers(&self.enemy, &self.at_enemy)
            .last()
            .unwrap();
        self.tell(&format!("result {named} found {}", answers.join(", ")));
    }

    /// Large shapes may not fit a small board apart.
    fn place(&mut self) {
        let placement = self.script.rsplit("Placement value ").next().unwrap();
        if placement.starts_with("apart") && self.session.send("place") != ["ok"] {
            self.tell("setoption name Placement value uniform");
        }
        self.tell("place");
    }

    fn fire_at_engine(&mut self) {
        if self.at_engine.is_empty() {
            self.place();
        }
        let fleet = Ship::read_all(&self.ask("fleet", "fleet").1);
        self.check(self.rules.is_whole_fleet(&fleet), listed(&fleet));
        if has_sunk(&fleet, &self.at_engine) {
            return;
        }
        let cells = self.random_volley(&self.at_engine.clone());
        let start = if self.rules.answers == "each" {
            ""
        } else {
            "volley"
        };
        let (_, reply) = self.ask(&format!("fire {}", cell_list(&cells)), start);
        self.at_engine.push(cells);
        let told = self
            .rules
            .as_told(reply.split(", ").map(String::from).collect());
        self.check(
            self.rules.answers(&fleet, &self.at_engine).last() == Some(told),
            reply,
        );
    }

    fn fits(&self, fleet: &[Ship]) -> bool {
        let answers_of = |fleet| self.rules.answers(fleet, &self.at_enemy);
        answers_of(fleet).eq(answers_of(&self.enemy))
    }

    fn check_layouts(&mut self) {
        let wanted = self.one_of(&[1, 20, 100]);
        let (lines, _) = self.ask(&format!("layouts {wanted}"), "ok");
        self.check(lines.len() == wanted, lines.len());
        for line in lines {
            let fleet = Ship::read_all(&line["info layout".len()..]);
            self.check(self.rules.is_whole_fleet(&fleet) && self.fits(&fleet), line);
        }
    }

    /// Nothing that `state` or a picture claims may be false of the real fleet.
    fn check_state_and_picture(&mut self) {
        let (lines, _) = self.ask("state", "state");
        let list = |name: &str| {
            lines
                .iter()
                .find_map(|line| line.strip_prefix(&format!("info opponent {name}")))
                .unwrap()
        };
        let items = |name| {
            list(name)
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
        };
        let is_sunk = |ship: &&Ship| has_sunk(std::slice::from_ref(ship), &self.at_enemy);
        let (sunk, afloat): (Vec<&Ship>, Vec<&Ship>) = self.enemy.iter().partition(is_sunk);
        let is_on = |ships: &[&Ship], cell: &str| {
            ships
                .iter()
                .any(|ship| ship.cells.iter().any(|&deck| cell_list(&[deck]) == cell))
        };
        self.check(
            items("sunk").all(|wreck| sunk.iter().any(|ship| ship.to_string() == wreck)),
            &lines,
        );
        self.check(items("wrecks").all(|cell| is_on(&sunk, cell)), &lines);
        self.check(
            items("closed").all(|cell| !is_on(&sunk, cell) && !is_on(&afloat, cell)),
            &lines,
        );
        let (certainty, kinds) = list("afloat ").split_once(' ').unwrap_or(("exactly", ""));
        let listed = kinds.split(',').filter(|kind| !kind.is_empty()).count();
        self.check(
            listed == afloat.len() || certainty == "among" && listed > afloat.len(),
            &lines,
        );

        let (_, picture) = self.ask("board", "board");
        let mut other = Session::new();
        other.send(&format!("newgame {}", self.rules));
        for line in [
            format!("board {picture}"),
            format!("reveal {}", self::listed(&self.enemy)),
        ] {
            let reply = other.send(&line);
            self.check(reply == ["ok"], (line, reply));
        }
    }

    fn check_heat_map(&mut self) {
        let is_of_heads = self.rules.has_heads() && self.one_of(&[false, true]);
        let counted = |ship: &Ship| {
            if is_of_heads {
                Vec::from_iter(ship.head)
            } else {
                ship.cells.clone()
            }
        };
        let (rows, precision) = self.ask(
            if is_of_heads {
                "heatmap heads"
            } else {
                "heatmap"
            },
            "heatmap",
        );
        let words = rows.iter().flat_map(|row| row.split(' ').skip(3));
        let chances: Vec<f64> = words.map(|word| word.parse().unwrap()).collect();
        let decks = self.enemy.iter().flat_map(counted).count();
        self.check(
            (chances.iter().sum::<f64>() - decks as f64).abs() < 1e-3,
            &chances,
        );
        if !self.is_small() {
            return;
        }
        let mut layouts = self.rules.all_layouts();
        layouts.retain(|layout| self.fits(layout));
        self.check(
            precision == format!("exact layouts {}", layouts.len()),
            &precision,
        );
        let is_uniform = self.prior == "uniform" && !self.has_opponent;
        for (cell, chance) in self.rules.cells().into_iter().zip(chances) {
            let covers =
                |layout: &&Vec<Ship>| layout.iter().flat_map(counted).any(|deck| deck == cell);
            let share = layouts.iter().filter(covers).count() as f64 / layouts.len() as f64;
            // Whatever the prior, what is sure stays sure.
            if is_uniform || share == 0.0 || share == 1.0 {
                self.check((chance - share).abs() < 1e-6, (cell, chance, share));
            }
        }
    }
}

fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(", ")
}

fn cell_list(cells: &[Cell]) -> String {
    listed(cells.iter().map(|(row, col)| format!("{row} {col}")))
}
