//! Arithmetic on several numbers at once, and the choice of instructions at run time.
//!
//! Lanes are plain arrays and sums run in a fixed order, so every CPU gives the same bits.
//! They are filled by loops, as `array::map` and `array::from_fn` are not always inlined.

use std::ops::{Add, AddAssign, Div, Mul, Sub};
#[cfg(not(target_family = "wasm"))]
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(not(target_family = "wasm"))]
static AVX2_IS_FORBIDDEN: AtomicBool = AtomicBool::new(false);

/// Makes the engine use, from now on, only the code that runs on any CPU.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn forbid_avx2() {
    AVX2_IS_FORBIDDEN.store(true, Ordering::Relaxed);
}

/// Runs `work` compiled for the widest vectors that this CPU has.
/// Only what is inlined into it benefits, hence `#[inline(always)]` throughout the kernels.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if may_use_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the CPU has just reported these features. The gain is in docs/figures.md.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
fn may_use_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    static IS_PRESENT: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
    });
    *IS_PRESENT && !AVX2_IS_FORBIDDEN.load(Ordering::Relaxed)
}

/// `f64`, or `f32` where all values are small whole numbers: twice as many `f32` values fit a
/// vector.
pub(crate) trait Number:
    Copy + Into<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn of(value: f64) -> Self;
}

macro_rules! number {
    ($($type:ty),*) => {$(
        impl Number for $type {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as $type
            }
        }
    )*};
}
number!(f32, f64);

/// `N` numbers that are added and multiplied side by side.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Lanes<const N: usize, T = f64>(pub [T; N]);

impl<const N: usize, T: Number> Lanes<N, T> {
    pub const ZERO: Self = Lanes([T::ZERO; N]);
    pub const ONE: Self = Lanes([T::ONE; N]);

    #[inline(always)]
    pub fn load(from: &[T], at: usize) -> Self {
        let mut lanes = Self::ZERO;
        lanes.0.copy_from_slice(&from[at..at + N]);
        lanes
    }

    #[inline(always)]
    pub fn store(self, into: &mut [T], at: usize) {
        into[at..at + N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    pub fn add_to(self, sums: &mut [T], at: usize) {
        (Self::load(sums, at) + self).store(sums, at);
    }

    #[inline(always)]
    pub fn convert<Other: Number>(self) -> Lanes<N, Other> {
        let mut lanes = Lanes::ZERO;
        for lane in 0..N {
            lanes.0[lane] = Other::of(self.0[lane].into());
        }
        lanes
    }
}

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    pub fn map(mut self, each: impl Fn(f64) -> f64) -> Self {
        for lane in 0..N {
            self.0[lane] = each(self.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        let mut quarter = [0.0; 4];
        // Without `black_box`, this sum tempts the compiler to split the loop before it into
        // narrower vectors.
        for (i, value) in std::hint::black_box(self.0).into_iter().enumerate() {
            quarter[i % 4] += value;
        }
        (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
    }
}

/// The lanes that one byte of a bit mask stands for.
pub(crate) const BLOCK: usize = 8;
pub(crate) type Block = Lanes<BLOCK>;

/// For each byte, all ones in the lanes whose bits are set.
static MASKS: [[u64; BLOCK]; 256] = {
    let mut table = [[0; BLOCK]; 256];
    let mut entry = 0;
    while entry < 256 * BLOCK {
        let byte = entry / BLOCK;
        let lane = entry % BLOCK;
        table[byte][lane] = (byte >> lane & 1) as u64 * u64::MAX;
        entry += 1;
    }
    table
};

impl Block {
    /// The block with zero in the lanes whose bits are not set, whatever was there.
    #[inline(always)]
    pub(crate) fn only(mut self, bits: u8) -> Block {
        for (lane, mask) in MASKS[usize::from(bits)].iter().enumerate() {
            self.0[lane] = f64::from_bits(self.0[lane].to_bits() & mask);
        }
        self
    }
}

macro_rules! lanewise {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize, T: Number> $name for Lanes<N, T> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..N {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )*};
}
lanewise!(Add add, Sub sub, Mul mul, Div div);

impl<const N: usize, T: Number> Mul<T> for Lanes<N, T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        self * Lanes([factor; N])
    }
}

impl<const N: usize, T: Number> AddAssign for Lanes<N, T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
