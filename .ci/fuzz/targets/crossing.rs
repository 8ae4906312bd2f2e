#![no_main]

#[path = "../../../tests/crossing/oracle.rs"]
mod oracle;
#[path = "../../../tests/crossing/run.rs"]
mod run;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let profile = std::env::temp_dir().join(format!("dreadfish-fuzz-{}", std::process::id()));
    let mut bytes = input.iter();
    let choose = &mut |bound| usize::from(*bytes.next().unwrap_or(&0)) % bound;
    let mut run = run::Run::new(choose, &profile);
    (0..input.len() / 3).for_each(|_| run.step());
});
