//! Sound is silent, and keeps time on the page's clock.

use crate::harness::{Run, Site};

/// A WAV file of 8-bit silence at 8 kHz.
fn wav(milliseconds: u32) -> Vec<u8> {
    let size = milliseconds * 8;
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let parts: [Vec<u8>; 7] = [
        b"RIFF".into(),
        words(&[36 + size]),
        b"WAVEfmt ".into(),
        words(&[16, 1 << 16 | 1, 8000, 8000, 8 << 16 | 1]),
        b"data".into(),
        words(&[size]),
        vec![128; size as usize],
    ];
    parts.concat()
}

fn run(source: &str) -> Run {
    let site = Site::new();
    site.write("game/tune.wav", wav(600));
    let helpers = "const at = (...words) => console.log(Math.round(performance.now()), ...words);
        const hear = (target, types) => types.split(' ').forEach((type) => target.addEventListener(type, () => at(type)));
        const decoded = async (context) => context.decodeAudioData(await (await fetch('tune.wav')).arrayBuffer());";
    Run::of(
        site.script(&format!("{helpers} (async () => {{ {source} }})();")),
        80,
    )
}

#[test]
fn an_element_plays_for_as_long_as_its_file_lasts() {
    let run = run("const sound = new Audio('tune.wav');
        hear(sound, 'play playing timeupdate pause ended');
        await sound.play();
        at(sound.duration);
        setTimeout(() => at(sound.currentTime, sound.ended), 100);
        setTimeout(() => at(sound.currentTime, sound.ended, sound.paused), 700);");
    let expected = "0 play|0 playing|0 0.6|100 0.1 false|250 timeupdate|500 timeupdate|600 timeupdate|600 pause|600 ended|700 0.6 true true";
    assert_eq!(
        (run.console.join("|"), run.problems),
        (expected.into(), vec![])
    );
}

#[test]
fn pausing_seeking_the_rate_and_looping_move_the_end() {
    for (change, end) in [
        ("sound.pause(); setTimeout(() => sound.play(), 200);", 800),
        ("sound.currentTime = 0.5;", 200),
        ("sound.playbackRate = 2;", 350),
        (
            "sound.loop = true; setTimeout(() => { sound.loop = false; }, 600);",
            1200,
        ),
    ] {
        let run = run(&format!(
            "const sound = Object.assign(new Audio('tune.wav'), {{ autoplay: true }}); hear(sound, 'ended'); setTimeout(() => {{ {change} }}, 100);"
        ));
        assert_eq!(run.console, [format!("{end} ended")], "{change}");
    }
}

#[test]
fn the_first_source_that_loads_is_taken_whenever_it_is_added() {
    let run = run("const sound = document.createElement('audio');
        sound.oncanplaythrough = () => console.log(sound.currentSrc);
        setTimeout(() => sound.append(...['absent.ogg', 'tune.wav'].map((src) => Object.assign(document.createElement('source'), { src }))), 50);");
    assert_eq!(
        (run.console, run.problems),
        (vec!["http://localhost/tune.wav".into()], vec![])
    );
}

#[test]
fn a_source_node_ends_by_its_buffer_its_rate_and_its_context() {
    for (start, end) in [
        ("source.start();", 600),
        ("source.start(0.1, 0.2);", 500),
        ("source.start(); source.stop(0.25);", 250),
        ("source.loop = true; source.start(0, 0, 0.9);", 900),
        (
            "source.start(); setTimeout(() => { source.playbackRate.value = 2; }, 200);",
            400,
        ),
        (
            "source.start(); context.suspend(); setTimeout(() => context.resume(), 300);",
            900,
        ),
    ] {
        let run = run(&format!(
            "const context = new AudioContext(), source = new AudioBufferSourceNode(context, {{ buffer: await decoded(context) }});
            hear(source, 'ended'); {start}"
        ));
        assert_eq!(
            (run.console, run.problems),
            (vec![format!("{end} ended")], vec![]),
            "{start}"
        );
    }
}

#[test]
fn parameters_follow_their_schedule_and_buffers_keep_what_is_written() {
    let run = run("const context = new AudioContext(), { gain } = context.createGain(), buffer = context.createBuffer(1, 4, 8000);
        buffer.copyToChannel(Float32Array.of(1, 2, 3), 0, 2);
        console.log(buffer.getChannelData(0).join());
        gain.setValueAtTime(0, 0).linearRampToValueAtTime(1, 0.4).exponentialRampToValueAtTime(0.25, 0.8);
        for (const time of [100, 600, 900]) setTimeout(() => at(gain.value), time);");
    assert_eq!(run.console, ["0,0,1,2", "100 0.25", "600 0.5", "900 0.25"]);
}

#[test]
fn an_analyser_reads_silence_and_reading_a_files_samples_is_an_error() {
    let run = run(
        "const context = new AudioContext(), wave = new Uint8Array(2);
        context.createAnalyser().getByteTimeDomainData(wave);
        console.log(wave.join());
        (await decoded(context)).getChannelData(0);",
    );
    assert_eq!(run.console, ["128,128"]);
    assert!(
        run.problems[0].starts_with("warning") && run.problems[1].contains("--allow sound"),
        "{:?}",
        run.problems
    );
}

#[test]
fn a_worklet_runs_once_it_is_listened_to_and_hears_a_written_buffer() {
    let run = run("const context = new AudioContext({ sampleRate: 12800 }), buffer = context.createBuffer(1, 12800, 12800);
        buffer.copyToChannel(Float32Array.from({ length: 12800 }, (_, i) => i), 0);
        await context.audioWorklet.addModule(URL.createObjectURL(new Blob([`registerProcessor('place', class extends AudioWorkletProcessor {
            constructor({ processorOptions }) { super(); console.log('made', processorOptions.name); }
            process([[samples]]) { if (samples && currentFrame % 2560 === 0) this.port.postMessage([currentTime, samples[1]].join()); return true; }
        });`])));
        const source = new AudioBufferSourceNode(context, { buffer, playbackRate: 2 });
        const [heard, unheard] = ['heard', 'unheard'].map((name) => source.connect(new AudioWorkletNode(context, 'place', { processorOptions: { name } })));
        heard.port.onmessage = ({ data }) => console.log(data);
        source.start();");
    assert_eq!(
        (run.console.join(" "), run.problems),
        ("made heard 0,2 0.2,5122 0.4,10242".into(), vec![])
    );
}
