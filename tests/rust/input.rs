//! Messy and bad input: the same result as the clean file, or a message that names the cause.

use crate::support::*;
use benchscope_core::{
    column::Role,
    import::{Slicing, limits::Limits},
};
use benchscope_report::{
    model::Export,
    wording::{number::grouped, reading},
};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

const CSV: &str = "date,rev,dtype,m,time_ms\n2026-03-14,94e8273,fp16,1024,1.5\n2026-03-14,94e8273,fp16,2048,2500.25\n2026-03-15,0012345,fp32,1024,3\n";
const JSONL: &str = r#"{"date":"2026-03-14","rev":"94e8273","dtype":"fp16","m":1024,"time_ms":1.5}
{"date":"2026-03-14","rev":"94e8273","dtype":"fp16","m":2048,"time_ms":2500.25}
{"date":"2026-03-15","rev":"0012345","dtype":"fp32","m":1024,"time_ms":3}
"#;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    reading::refusal(&App::try_open(&[("f", bytes)], SLICING).err().expect("a refusal"))
}

fn role(app: &App, column: &str) -> Role {
    app.store().plans[0].columns.iter().find(|planned| planned.column == column).unwrap().role
}

#[test]
fn ordinary_mess_gives_the_clean_result() {
    let array = format!("[{}]", JSONL.trim().replace('\n', ","));
    let pretty = format!("{:#}", serde_json::from_str::<serde_json::Value>(&array).unwrap());
    let mut texts = vec![
        JSONL.to_owned(),
        array.clone(),
        pretty.clone(),
        pretty.replace("},", "}").replace(['[', ']'], ""),
        format!("{{\"results\": {array}}}"),
        JSONL.replace("}\n", "}"),
        JSONL.replace("\"m\":2048,\"time_ms\":2500.25", "\"Time_MS\" : \"2500.25\", \" M \": 2048.0"),
        JSONL.replace("{", "INFO result {"),
        JSONL.replace("\"2026-03-14\"", "1773446400").replace("\"2026-03-15\"", "\"Sun, 15 Mar 2026 00:00:00 +0000\""),
        CSV.replace(',', "\t"),
        CSV.replace(',', ";").replace('.', ","),
        CSV.replace(',', ", "),
        CSV.replacen("fp16", "\u{1b}[32mfp16\u{1b}[0m\u{a0}", 1),
        CSV.replace("1.5", "1.5 ms").replace("2500.25", "2500.25 ms").replace(",3\n", ",3000 us\n"),
        format!("{CSV}Total,,,4096,2504.75\n"),
        CSV.replace("2500.25", "\"2,500.25\""),
        CSV.replace("2026-03-14", "14/03/2026").replace("2026-03-15", "15/03/2026"),
        format!("Results, first try,,,\n,,,,\n{CSV},,,,\n"),
        format!("sep=;\n{}", CSV.replace(',', ";")),
        CSV.replace("\n2026-03-15,0012345,fp32,1024,3", "\ntime_ms,m,dtype,rev,date\n3,1024,fp32,0012345,2026-03-15"),
        CSV.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
    ];
    let mut files = Vec::new();
    for clean in [CSV, JSONL] {
        texts.extend([
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            clean.trim().into(),
            format!("starting up\n{clean}done\n"),
        ]);
        let (head, tail) = clean.as_bytes().split_at(50);
        files.extend([[gzip(head), gzip(tail)].concat(), [zstd(head), zstd(tail)].concat()]);
        files.push(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    let clean = App::of(CSV);
    assert_eq!(
        clean.summary().iter().map(|row| row["rev"].as_str()).collect::<Vec<_>>(),
        ["94e8273", "94e8273", "0012345"]
    );
    for bytes in texts.into_iter().map(String::into_bytes).chain(files) {
        for slice_bytes in [13, 1 << 20] {
            let app = App::try_open(&[("bench.txt", &bytes)], Slicing { slice_bytes, ..SLICING });
            let found = app.map(|app| (app.summary(), app.store().revisions[1].date));
            assert_eq!(
                found,
                Ok((clean.summary(), clean.store().revisions[1].date)),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_bad_line_costs_that_line_and_is_reported() {
    let bad = [
        JSONL.as_bytes(),
        b"{\"m\":1,oops}\n{\"dtype\":\"\xff\",\"m\":1,\"time_ms\":1}\n",
        JSONL.as_bytes(),
        b"{\"m\":4096,\"time",
    ]
    .concat();
    for slice_bytes in [29, 1 << 20] {
        let mut app = App::try_open(&[("run.jsonl", &bad)], Slicing { slice_bytes, ..SLICING }).unwrap();
        assert!(app.status().starts_with("6 measurements") && app.status().ends_with("3 lines skipped"));
        let causes = [
            "run.jsonl:4: not valid JSON",
            "run.jsonl:5: not UTF-8; save the file as UTF-8",
            "run.jsonl:9: the JSON is cut short",
        ];
        assert_eq!(app.go("view=data").lines("report"), causes.map(|cause| format!("{cause} 1 line skipped")));
    }
}

#[test]
fn quotes_may_span_lines_and_a_stray_one_costs_its_line() {
    for slice_bytes in [9, 1 << 20] {
        let open = |text| App::try_open(&[("f.csv", text)], Slicing { slice_bytes, ..SLICING }).unwrap();
        assert_eq!(
            open("m,kind,time_ms\n1,\"a\n2,b,3\",4\n2,c,5\n")
                .summary()
                .iter()
                .map(|row| row["benchmark"].as_str())
                .collect::<Vec<_>>(),
            ["a\n2,b,3", "c"]
        );
        assert!(open("m,kind,time_ms\n1,\"a,4\n2,b,5\n3,b,6\n").status().starts_with("2 measurements"));
    }
}

#[test]
fn non_finite_values_are_missing_metrics_but_places_on_an_axis() {
    let app = App::of(
        "{\"rate\":1,\"ttft_ms\":NaN,\"tps\":5}\n{\"rate\":Infinity,\"ttft_ms\":2,\"tps\":-inf}\n{\"rate\":2,\"ttft_ms\":3,\"tps\":6}\n",
    );
    let found: Vec<String> =
        app.summary().iter().map(|row| format!("{} {} {}", row["rate"], row["metric"], row["median"])).collect();
    assert_eq!(found, ["1 tps 5", "2 ttft_ms 3", "2 tps 6", "inf ttft_ms 2"]);
    assert!(app.status().ends_with("2 non-finite values set aside"));
}

#[test]
fn sizes_keep_their_scale() {
    let app = App::of("size,time_ms\n15,1\n1kB,2\n");
    assert_eq!(app.summary()[1]["size"], "1024");
}

#[test]
fn a_row_without_a_place_on_an_axis_still_counts() {
    let app = App::of(
        "{\"shape\":{\"m\":1},\"metrics\":{\"t\":1}}\n{\"shape\":{\"m\":\"\"},\"metrics\":{\"t\":2}}\n{\"shape\":{\"m\":\"big\"},\"metrics\":{\"t\":3}}\n",
    );
    assert_eq!(app.summary().iter().map(|row| row["m"].as_str()).collect::<Vec<_>>(), ["", "1", ""]);
}

#[test]
fn failures_are_never_zeros() {
    let app = App::of("m,status,time_ms,tflops\n1,ok,1,2\n2,OOM,0,0\n4,ok,OOM,\n8,ok,0,0\n16,ok,n/a,7\n");
    assert_eq!(app.summary().iter().map(|row| row["median"].as_str()).collect::<Vec<_>>(), ["1", "2", "7"]);
    assert!(app.status().contains("3 runs failed"));
}

#[test]
fn what_cannot_be_decided_is_said() {
    assert!(App::of("m,time_ms\n\"1,024\",5\n\"2,048\",6\n").notices().contains("“m”, 1,024 is read as 1024"));
    assert!(
        App::of("date,m,time_ms\n03/04/2026,1,5\n")
            .notices()
            .contains("“date”, 03/04/2026 is read with the month first, as 2026-03-04")
    );
}

#[test]
fn useless_files_are_refused_with_the_cause() {
    assert_eq!(refusal(" \n"), "it is empty");
    assert!(refusal("{'m': 1, 'ms': 2}\n").contains("Python dict text"));
    assert!(refusal("{\"a\":\"b\"}\n{\"a\":\"c\"}\n").contains("no measurement"));
    assert!(refusal("Dear all, the run is done.\n").contains("no measurement"));
    assert!(refusal(b"m,time_\xb5s\n1,2\n").contains("UTF-8"));
    assert!(refusal(&gzip(JSONL.repeat(9).as_bytes())[..60]).contains("damaged or cut short"));
}

#[test]
fn each_limit_is_named() {
    let limited = |bytes: &[u8], limits| {
        App::try_open(&[("f", bytes)], Slicing { slice_bytes: 1 << 16, limits, ..SLICING })
            .err()
            .map(|refusal| reading::refusal(&refusal))
    };
    let (line, memory) = (Limits { line_bytes: 1 << 20, ..LIMITS }, Limits { memory_bytes: 1 << 20, ..LIMITS });
    let long = format!("{JSONL}{{\"note\":\"{}\"}}\n", "x".repeat(2 << 20));
    for bytes in [long.as_bytes(), &gzip(long.as_bytes()), &long.as_bytes()[JSONL.len()..]] {
        assert!(limited(bytes, line).unwrap().contains("1 MiB for one line or document"));
    }
    assert!(limited(&gzip(JSONL.repeat(30_000).as_bytes()), memory).unwrap().contains("1 MiB of memory for the data"));
    assert!(
        refusal((0..4097).map(|at| format!("{{\"c{at}\":1.5}}\n")).collect::<String>())
            .contains("4,096 distinct columns")
    );
    let nested = |depth: usize| format!("{}1.5{}\n", "{\"time\":".repeat(depth), "}".repeat(depth));
    assert!(App::of(nested(64)).status().starts_with("1 measurement"));
    assert!(
        refusal(nested(65)).contains("64 levels of nesting")
            && refusal(nested(65).repeat(2)).contains("64 levels of nesting")
    );
}

#[test]
fn values_decide_roles() {
    let rows = (0..40).map(|at| {
        format!(
            "job-{at},{},12.10,{},{},0x7f{:010x},{}\n",
            1_773_446_400 + at,
            64 << (at % 4),
            100_003 + at * at * 37,
            at * 4096,
            at % 2
        )
    });
    let app = App::of(format!("label,ts,driver,width,ticks,buffer,fused\n{}", rows.collect::<String>()));
    let roles = ["label", "ts", "driver", "width", "ticks", "buffer"].map(|column| role(&app, column));
    assert_eq!(roles, [Role::Note, Role::Date, Role::Tag, Role::Axis, Role::Metric, Role::Note]);
    assert!(app.summary().iter().all(|row| row["driver"] == "12.10" && row["repeats"] == "10"));
}

#[test]
fn a_sweep_in_the_names_gets_its_axes() {
    let open = |name: fn(u32) -> String| {
        App::of(
            (0..6)
                .fold("name,K,time_us\n".to_owned(), |text, at| text + &format!("{},7,{}.5\n", name(64 << at), at + 1)),
        )
    };
    let mut app = open(|m| format!("gemm_fp16_M{m}_K4096"));
    assert_eq!(app.panel("scaling").title, "time (µs) against M");
    let last = app.summary().pop().unwrap();
    assert_eq!(
        ["benchmark", "M", "K", "name.K", "median"].map(|key| &last[key]),
        ["gemm_fp16", "2048", "7", "4096", "6.5"]
    );
    assert_eq!(app.go("role.name=benchmark").summary()[0]["benchmark"], "gemm_fp16_M64_K4096");
    // Numbers that may be no sizes, and names that would become one, stay whole.
    assert_eq!(role(&open(|at| format!("query_{at}")), "name"), Role::Benchmark);
    let mut alike = open(|m| if m == 64 { "sum/1k".into() } else { format!("sum/{m}") });
    assert_eq!(role(&alike, "name"), Role::Benchmark);
    assert_eq!(alike.go("role.name=case").summary().len(), 6);
}

#[test]
fn thousands_separators_change_no_role() {
    let table = |mark: &str, separator: &str| {
        let rows = (1..=12)
            .map(|at| format!("{};{};{at}{mark}25\n", grouped(1024 << at), grouped(1003 * at)).replace(',', separator));
        let text = format!("bytes;steps;time_ms\n{}", rows.collect::<String>()).replace('|', ",");
        App::of(text).summary()
    };
    let clean = table(".", "");
    assert_eq!([&clean[0]["bytes"], &clean[0]["steps"]], ["2048", "1003"]);
    assert_eq!([table(".", ","), table("|", ".")], [clean.clone(), clean]);
}

#[test]
fn the_grid_tells_inputs_from_outputs() {
    let rows = (0..16).map(|at| {
        format!(
            "a{:06x},{},{},{},{}\n",
            at / 8,
            32 << (at % 2),
            1 << (at / 2 % 4),
            1.37 + f64::from(at),
            8 + at % 8 % 3 * 8
        )
    });
    let app = App::of(format!("git,block,qps,latency_ms,n_kernels\n{}", rows.collect::<String>()));
    assert_eq!(
        ["git", "block", "qps", "n_kernels"].map(|column| role(&app, column)),
        [Role::Revision, Role::Axis, Role::Axis, Role::Metric]
    );
}

#[test]
fn text_that_looks_like_a_number_survives_in_a_column_of_many_values() {
    let rows = (0..3000).map(|at| {
        format!(
            "{},1.5\n",
            ["94e8273", "0012345", "12.10", "4732e62"]
                .get(at % 1000)
                .map_or((5_000_000 + at).to_string(), |id| id.to_string())
        )
    });
    let app = App::of(format!("rev,time_ms\n{}", rows.collect::<String>()));
    assert!(
        ["94e8273", "0012345", "12.10", "4732e62", "5002999"]
            .iter()
            .all(|id| app.summary().iter().any(|row| row["rev"] == *id))
    );
}

#[test]
fn long_form_shapes_samples_and_providers_unfold() {
    let long = App::of("m,metric,value,unit\n1,time,2,ms\n1,time,4000,us\n1,memory,7,MB\n");
    assert!(long.status().starts_with("2 measurements"));
    assert_eq!(
        long.summary().iter().map(|row| format!("{} {}", row["median"], row["unit"])).collect::<Vec<_>>(),
        ["3 ms", "7 MB"]
    );
    let shaped = &App::of("{\"shape\":[3,224],\"tile\":\"128x256\",\"times_ms\":[1,9,2]}\n{\"shape\":[3,448],\"tile\":\"64x64\",\"times_ms\":[4]}\n").summary()[0];
    assert_eq!(
        ["shape[1]", "tile[1]", "repeats", "median"].map(|name| shaped[name].as_str()),
        ["224", "256", "3", "2"]
    );
    let wide = App::of("x_val;aten-latency;triton-latency\n(8, 16);1.5;CUDA OOM\n(16, 16);2.5;2.25\naverage;2;2.25\n")
        .summary();
    assert_eq!(
        wide.iter().map(|row| format!("{} {} {}", row["provider"], row["metric"], row["median"])).collect::<Vec<_>>(),
        ["aten latency 1.5", "aten latency 2.5", "triton latency 2.25"]
    );
}

#[test]
fn the_user_can_change_roles_units_and_directions_and_derive_metrics() {
    let mut app = App::of("m,k,score\n1,10,2.5\n1,20,4.5\n");
    app.go("role.k=note&unit.score=ms&formula.twice=2*m*score%2Bsqrt(4)&formula.bad=1%2Fq");
    assert_eq!(
        app.summary()
            .iter()
            .map(|row| format!("{} {} {}", row["metric"], row["median"], row["unit"]))
            .collect::<Vec<_>>(),
        ["score 3.5 ms", "twice 9 "]
    );
    assert!(app.notices().contains("no axis or metric named q"));
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let app =
        App::of("{\"tags\":{\"@t\":\"=1+1\",\"u\":\"-2+3,\\\"x\\\"\"},\"shape\":{\"m\":-1},\"metrics\":{\"t\":-5}}\n");
    assert_eq!(
        app.text(Export::Summary),
        "benchmark,rev,host,hardware,'@t,u,m,metric,unit,repeats,median,mean,min,max,better\nbench,,,,'=1+1,\"'-2+3,\"\"x\"\"\",-1,t,,1,-5,-5,-5,-5,\n"
    );
}

#[test]
fn a_hyperfine_scan_is_one_command_even_where_a_value_occurs_by_chance() {
    let result =
        |n| serde_json::json!({"command": format!("bench {n} -j 8"), "user": 1, "times": [n], "parameters": {"n": n}});
    let summary =
        App::of(serde_json::json!({"results": (1..=16).map(result).collect::<Vec<_>>()}).to_string()).summary();
    assert_eq!(summary.len(), 32);
    assert!(summary.iter().all(|record| record["command"] == "bench {n} -j 8"));
}

#[test]
fn a_hipblaslt_summary_is_sliced_by_its_sample_count() {
    let app = App::of(
        "function,m,n,type,dtype,sample_num,mean_gflops,median_gflops,mean_us,median_us,gflops,us\namax,1024,512,f32_r,f16_r,3,2.0,2.0,17.0,11.0,1.0,2.0,3.0,10.0,11.0,30.0\namax,1,1,f32_r,f16_r,3,2.0,2.0,17.0,11.0,1.0\namax,2,2,f32_r,f16_r,1,9.0,9.0,1.0,1.0,1.0,1.0\n",
    );
    assert_eq!(
        app.summary()
            .iter()
            .map(|row| format!("{} {} {}", row["metric"], row["repeats"], row["median"]))
            .collect::<Vec<_>>(),
        ["gflops 3 2", "us 3 11"]
    );
    assert!(app.status().contains("2 lines skipped"));
}
