//! A stable sort. The library's is compiled anew for each use, which adds up to a twentieth of the
//! build's time and of the WebAssembly module, so all uses share one.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.arrange_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if self.is_sorted_by(|one, other| compare(one, other).is_le()) {
            return;
        }
        let length = self.len();
        let compare_at = &mut |one: usize, other: usize| compare(&self[one], &self[other]);
        for (one, other) in swaps_that_sort(length, compare_at) {
            self.swap(one, other);
        }
    }
}

#[inline(never)]
fn swaps_that_sort(
    length: usize,
    compare_at: &mut dyn FnMut(usize, usize) -> Ordering,
) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&one, &other| compare_at(one, other));
    let mut swaps = Vec::new();
    for start in 0..length {
        // Each swap settles one place, and carries the item of `start` on round its cycle.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[test]
fn the_shared_sort_gives_the_order_of_the_librarys() {
    for length in 0..60 {
        let mut items: Vec<(usize, usize)> = (0..length).map(|at| (at * at * 7 % 11, at)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        items.arrange_by(|one, other| one.0.cmp(&other.0));
        assert_eq!(items, expected);
    }
}
