//! The engine on a host that has no operating system behind it.

use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use rand::SeedableRng;

use super::engine::{Engine, Options};
use super::request::Limit;
use crate::engine::host::{Host, Random};
use crate::engine::rules::{Answer, Answering, Cell, Rules};
use crate::engine::strategy::Precision;

/// A host whose clock ticks at every look, and which runs the work of its threads one after
/// another, last first.
#[derive(Default)]
struct BareHost {
    looks_at_the_clock: AtomicU64,
    runs_on_threads: AtomicUsize,
}

impl Host for BareHost {
    fn unseeded_random(&self) -> Random {
        Random::seed_from_u64(0)
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.looks_at_the_clock.fetch_add(1, Ordering::Relaxed))
    }

    fn cores(&self) -> usize {
        3
    }

    fn run_on_threads(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        self.runs_on_threads.fetch_add(1, Ordering::Relaxed);
        for thread in (0..threads).rev() {
            work(thread);
        }
    }

    fn read_file(&self, _: &std::path::Path, _: u64) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn replace_file(&self, _: &std::path::Path, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

fn bare_engine(rules: Rules) -> (Engine, &'static BareHost) {
    let host: &BareHost = Box::leak(Box::default());
    let mut engine = Engine::on(host);
    engine.new_game(rules).unwrap();
    (engine, host)
}

#[test]
fn threads_change_neither_a_sampled_shot_nor_a_sampled_heat_map() {
    let think = |threads| {
        let (mut engine, host) =
            bare_engine(Rules::new(20, 20, &[6, 5, 5, 4, 4, 3, 3, 2, 2]).unwrap());
        engine.set_options(Options {
            threads,
            ..Options::default()
        });
        // So many open hits are beyond an estimate, and leave only the sampler.
        for at in [2, 5, 8, 11, 14, 17] {
            engine.record(Cell::at(at, at), Answer::Hit).unwrap();
        }
        let shot = engine.best_shot(Limit::Default).unwrap();
        let map = engine.heat_map().unwrap();
        assert!(matches!(map.precision(), Precision::Sampled { .. }));
        let chances: Vec<f64> = map.rows().flatten().copied().collect();
        (
            host.runs_on_threads.load(Ordering::Relaxed),
            (shot, chances),
        )
    };
    let (runs_alone, alone) = think(1);
    let (runs_together, together) = think(3);
    assert_eq!(runs_alone, 0);
    assert!(runs_together >= 2);
    assert_eq!(alone, together);
}

#[test]
fn a_timed_search_ends_by_the_hosts_clock() {
    let (mut engine, host) = bare_engine(Rules::new(7, 7, &[2]).unwrap());
    engine.set_options(Options {
        threads: 3,
        ..Options::default()
    });
    engine
        .best_shot(Limit::Time(Duration::from_millis(1000)))
        .unwrap();
    let millis = host.looks_at_the_clock.load(Ordering::Relaxed);
    assert!((900..1000).contains(&millis), "{millis}");
}

#[test]
fn a_timed_volley_is_whole_and_in_time_however_many_shots_it_has() {
    let (mut engine, host) = bare_engine(Rules::CLASSIC.with_answering(Answering::Volley));
    let limit = Limit::Time(Duration::from_millis(100));
    let mut cells = engine.best_volley(100, limit).unwrap();
    cells.sort();
    assert!(cells.into_iter().eq(Rules::CLASSIC.board().cells()));
    let millis = host.looks_at_the_clock.load(Ordering::Relaxed);
    assert!(millis < 100, "{millis}");
}
