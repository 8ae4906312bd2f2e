#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| dreadfish::fuzz::session(input));
