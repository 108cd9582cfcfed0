use std::array::from_fn;

use gaemi_testkit::{Rng, for_seeds};

use super::simd::{Bits, Block, Simd};
use super::{Backend, Number, Reals, dispatch};

/// Runs a seeded property on every back end that this CPU has, and prints which those are.
pub(crate) fn on_every_backend(seeds: u64, property: impl Fn(&mut Rng)) {
    Backend::on_each(|| for_seeds(seeds, &property));
}

/// `.ci/platforms` reads the list of kernels from what this prints.
#[test]
fn the_environment_picks_the_kernel_or_else_the_fastest_runs() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    println!("kernels: {}", names.join(" "));
    let wanted = std::env::var("GAEMI_KERNEL").unwrap_or_default();
    let expected = if names.contains(&wanted.as_str()) { &wanted } else { names[0] };
    assert_eq!(Backend::current().name(), expected);
}

fn check_bits<S: Simd>(simd: S, a: [u64; 8], b: [u64; 8], by: i32) {
    let (x, y) = (simd.load(&Block(a)), simd.load(&Block(b)));
    let same = |got: S::Bits, lane: &dyn Fn(usize) -> u64| assert_eq!(got.block().0, from_fn(lane));
    same(x & y, &|i| a[i] & b[i]);
    same(x | y, &|i| a[i] | b[i]);
    same(x ^ y, &|i| a[i] ^ b[i]);
    same(x.without(y), &|i| a[i] & !b[i]);
    same(x.add_lanes(y), &|i| a[i].wrapping_add(b[i]));
    same(x << by, &|i| a[i] << by);
    same(x >> by, &|i| a[i] >> by);
    let both = [a, b].concat();
    same(y.lanes_up(x), &|i| both[i + 7]);
    same(x.lanes_down(y), &|i| both[i + 1]);
    same(y.halves_up(x), &|i| both[i + 7] >> 32 | both[i + 8] << 32);
    same(x.halves_down(y), &|i| both[i] >> 32 | both[i + 1] << 32);
    let [p, q]: [[u32; 16]; 2] = bytemuck::cast([a, b]);
    assert_eq!((x.above(y), x.above(x)), ((0..16).map(|i| u64::from(p[i] > q[i]) << i).sum(), 0));
    assert!(!x.without(x).any());
    for lane in 0..8 {
        assert!(simd.load(&Block(from_fn(|i| u64::from(i == lane) << by))).any());
    }
}

#[test]
fn bit_operations_match_their_definitions() {
    on_every_backend(200, |rng| {
        let a = from_fn(|_| rng.u64(..));
        let b = from_fn(|_| rng.u64(..));
        let by = rng.i32(0..64);
        dispatch!(simd => check_bits(simd, a, b, by));
    });
}

fn check_reals<S: Simd>(simd: S, a: [f64; 8], b: [f64; 8]) {
    let x = simd.load(&Block::from_reals(a));
    let y = simd.load(&Block::from_reals(b));
    let same = |got: S::Bits, lane: &dyn Fn(usize) -> f64| {
        assert_eq!(*got.block().reals(), from_fn(lane));
    };
    same(x.add_reals(y), &|i| a[i] + b[i]);
    same(x.sub_reals(simd.splat(1.5_f64.to_bits())), &|i| a[i] - 1.5);
    same(x.sqrt_reals(), &|i| a[i].sqrt());
    same(x.mul_reals(y), &|i| a[i] * b[i]);
    same(x.min_reals(y), &|i| a[i].min(b[i]));
    same(x.if_reals_below(y, y, x), &|i| a[i].max(b[i]));
    assert_eq!(x.reals_below(y), (0..8).map(|i| u8::from(a[i] < b[i]) << i).sum::<u8>());
}

#[test]
fn real_operations_match_their_definitions() {
    on_every_backend(200, |rng| {
        let mut real = |_| [1.5, f64::INFINITY, rng.f64() + 1e-9, rng.f64() * 1e30][rng.usize(..4)];
        let a = from_fn(&mut real);
        let b = from_fn(&mut real);
        dispatch!(simd => check_reals(simd, a, b));
    });
}

#[test]
fn the_exponential_is_accurate_and_the_same_in_vectors() {
    on_every_backend(200, |rng| {
        let powers = from_fn(|_| [0.0, 1.0, 30.0, 700.0][rng.usize(..4)] * rng.f64());
        let block = Block::from_reals(powers);
        let got = dispatch!(simd => Reals::load(simd, &block).exponential().block());
        assert_eq!(*got.reals(), powers.map(Number::exponential));
        for (got, power) in got.reals().iter().zip(powers) {
            assert!((got / power.exp() - 1.0).abs() < 1e-13, "e^{power} is not {got}");
        }
    });
}

#[test]
fn byte_tests_match_their_definitions() {
    on_every_backend(500, |rng| {
        let bytes: [u8; 64] = from_fn(|_| rng.u8(..));
        let byte = bytes[rng.usize(..64)];
        let set = rng.u128(..);
        let mask = |test: &dyn Fn(u8) -> bool| {
            (0..64).map(|i| u64::from(test(bytes[i])) << i).sum::<u64>()
        };
        let got = dispatch!(simd => [simd.equal(&bytes, byte), simd.among(&bytes, set)]);
        assert_eq!(got, [mask(&|b| b == byte), mask(&|b| b < 128 && set >> b & 1 != 0)]);

        let pattern = bytes.map(|same| if rng.bool() { same } else { rng.u8(..) });
        let agreeing: u64 = (0..64).map(|i| u64::from(bytes[i] == pattern[i]) << i).sum();
        assert_eq!(dispatch!(simd => simd.matches(&bytes, &pattern)), agreeing);

        let mut stamped = bytes;
        let chosen = rng.u64(..);
        dispatch!(simd => simd.stamp(&mut stamped, chosen, byte));
        assert_eq!(stamped, from_fn(|i| if chosen >> i & 1 != 0 { byte } else { bytes[i] }));
    });
}
