//! Generated glTF files, through the reader alone and through the real commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use moonwake::assets::{Assets, load_gltf};
use serde_json::{Value, json};

use crate::{MOONWAKE, median, succeed};

const ROUNDS: usize = 5;
/// Squares along a side of the grid, for just over a million triangles.
const SIDE: u32 = 708;
const INSPECT: &str = "inspect";
const FIRST_FRAME: &str = "view --headless --size 320x180 --frames 1";

pub fn run(folder: &Path) {
    println!("the median of {ROUNDS} rounds; target: under 1 s and 250 MB");
    // Looking away leaves loading and upload. A software driver's drawing counts in the process's memory.
    let (grid, away) = (json!({"mesh": 0}), json!({"camera": 0, "translation": [0, 500, -5000]}));
    let cases = [
        ("inspect", INSPECT, vec![grid.clone()]),
        ("view, uploaded but out of sight", FIRST_FRAME, vec![grid.clone(), away]),
        ("view, drawn once", FIRST_FRAME, vec![grid.clone()]),
    ];
    for (name, side) in [("2 triangles", 1), ("a million triangles", SIDE)] {
        println!("  {name}: read in {:.3} s", seconds_to_read(&write_grid(folder, side, vec![grid.clone()])));
        for (what, arguments, nodes) in cases.clone() {
            let (seconds, megabytes) = seconds_and_megabytes(arguments, &write_grid(folder, side, nodes));
            println!("    {what:<32}{seconds:>6.2} s{megabytes:>6.0} MB at the peak");
        }
    }

    let [few, many] = [10_000, 100_000].map(|count| {
        let node = |index: usize| {
            let children: Vec<_> = (index * 10 + 1..count).take(10).collect();
            json!({"name": format!("node {index}"), "mesh": 0, "translation": [index % 7, 0, 1], "children": children})
        };
        seconds_to_read(&write_grid(folder, 1, (0..count).map(node).collect()))
    });
    println!("  10,000 nodes: read in {few:.3} s; 100,000 in {many:.3} s, or {:.1} times as long", many / few);
}

fn seconds_to_read(path: &Path) -> f64 {
    median(ROUNDS, |_| {
        let (mut assets, start) = (Assets::default(), Instant::now());
        let _document = load_gltf(path, &mut assets).unwrap();
        start.elapsed().as_secs_f64()
    })
}

/// Of a whole process, by GNU time.
fn seconds_and_megabytes(arguments: &str, path: &Path) -> (f64, f64) {
    let mut kibibytes = 0.0_f64;
    let seconds = median(ROUNDS, |_| {
        let start = Instant::now();
        let output = succeed(Command::new("time").args(["-f", "%M", MOONWAKE]).args(arguments.split(' ')).arg(path));
        kibibytes = kibibytes.max(String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap());
        start.elapsed().as_secs_f64()
    });
    (seconds, kibibytes * 1024.0 / 1e6)
}

/// A flat grid with positions, normals and texture coordinates, shown by these nodes.
fn write_grid(folder: &Path, side: u32, nodes: Vec<Value>) -> PathBuf {
    let row = side + 1;
    let vertex = |index: u32| {
        let [u, v] = [index % row, index / row].map(|step| step as f32 / side as f32);
        [u, 0.0, v, 0.0, 1.0, 0.0, u, v]
    };
    let square = |index: u32| [0, row, 1, 1, row, row + 1].map(|corner| index + index / side + corner);
    let mut binary: Vec<u8> = (0..row * row).flat_map(vertex).flat_map(f32::to_le_bytes).collect();
    let vertex_bytes = binary.len();
    binary.extend((0..side * side).flat_map(square).flat_map(u32::to_le_bytes));

    let attribute = |shape, offset| json!({"bufferView": 0, "byteOffset": offset, "type": shape, "componentType": 5126, "count": row * row});
    let indices = json!({"bufferView": 1, "type": "SCALAR", "componentType": 5125, "count": 6 * side * side});
    let file = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "grid.bin", "byteLength": binary.len()}],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertex_bytes, "byteStride": 32},
            {"buffer": 0, "byteOffset": vertex_bytes, "byteLength": binary.len() - vertex_bytes},
        ],
        "accessors": [attribute("VEC3", 0), attribute("VEC3", 12), attribute("VEC2", 24), indices],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}],
        "nodes": nodes,
    });
    let path = folder.join("grid.gltf");
    fs::write(&path, file.to_string()).unwrap();
    fs::write(folder.join("grid.bin"), binary).unwrap();
    path
}
