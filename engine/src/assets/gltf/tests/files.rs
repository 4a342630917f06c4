use glam::Vec3;

use super::*;
use crate::assets::Texels;

fn with_uri(uri: &str) -> Vec<u8> {
    Model::triangle().set("/buffers/0/uri", uri).json.to_string().into_bytes()
}

#[test]
fn a_file_from_windows_finds_its_neighbours_and_lists_them() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["model.gltf", "données/a b.bin", "données/été.png"].map(|name| folder.path().join(name));
    let mut model = Model::triangle();
    model.set("/buffers/0/uri", "donn%C3%A9es/a%20b.bin").set("/images", json!([{"uri": r"données\été.png"}]));
    model.set("/textures", json!([{"source": 0}])).material(json!({"emissiveTexture": {"index": 0}}));
    fs::create_dir(folder.path().join("données")).unwrap();
    fs::write(&paths[0], format!("\u{feff}{:#}\n", model.json).replace('\n', "\r\n")).unwrap();
    fs::write(&paths[1], &model.binary).unwrap();
    fs::write(&paths[2], png([1, 2, 3, 4])).unwrap();

    let mut assets = Assets::default();
    let loaded = Loaded { document: load_gltf(&paths[0], &mut assets).unwrap(), assets };
    assert_eq!(loaded.document.files, paths);
    assert_eq!(loaded.mesh().positions, CORNERS.map(Vec3::from));
    assert_eq!(loaded.texture(loaded.material().emissive_texture).texels, Texels::Color(vec![[1, 2, 3, 4]]));
}

#[test]
fn a_data_uri_holds_a_buffer() {
    let uri = "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    let loaded = load_bytes(&with_uri(uri)).unwrap();
    assert_eq!((&loaded.mesh().positions[..], loaded.document.files.len()), (&CORNERS.map(Vec3::from)[..], 1));
    assert_refused(
        &with_uri(&uri[..uri.len() - 4]),
        "buffers[0]: it is truncated: it should have 36 bytes, and has 33",
    );
    assert_refused(&with_uri("data:;base64,?"), "buffers[0].uri: its base64 is broken");
}

#[test]
fn a_uri_must_name_a_regular_file() {
    let error = |uri| load_bytes(&with_uri(uri)).err().unwrap().to_string();
    assert!(error("absent.bin").contains("buffers[0].uri: cannot read"));
    assert!(error("absent.bin").ends_with("absent.bin: there is no such file"));
    assert!(error(".").ends_with("it is not a regular file"));
    assert!(error("file:///absent.bin").ends_with("is neither a file's path nor a data URI, and nothing else is read"));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let glb = Model::triangle().glb();
    for length in 0..glb.len() {
        assert!(load_bytes(&glb[..length]).is_err(), "{length} bytes");
    }
    assert_refused(&glb[..100], &format!("it is truncated: the GLB header gives {} bytes, and it has 100", glb.len()));
    assert_refused(br#"{"asset": {"version": "2"#, "asset.version: the JSON is truncated");
    assert_refused(br#"{"asset": {"version": "2.0",}}"#, "asset: it is not valid JSON (trailing comma");
}

#[test]
fn other_versions_and_required_extensions_are_refused_and_optional_ones_listed() {
    assert_refused(br#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "asset: it is glTF 1.0, and only 2.0 is read");
    let mut model = Model::triangle();
    model.set("/asset/version", "2.1").set("/extensionsUsed", json!(["KHR_materials_unlit", "KHR_materials_sheen"]));
    assert_eq!(model.load().document.ignored, ["the extension KHR_materials_sheen"]);
    model.set("/extensionsRequired", json!(["KHR_materials_unlit", "KHR_draco_mesh_compression"]));
    model.assert_refused("extensionsRequired: it needs KHR_draco_mesh_compression, which");
    model.set("/asset/minVersion", "2.1").assert_refused("asset: it is glTF 2.1");
}
