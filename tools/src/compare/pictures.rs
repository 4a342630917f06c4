//! Two pictures, or two bakes as they are drawn, side by side with their difference.

use std::path::Path;

use clap::Parser;
use image::{ColorType, DynamicImage, ImageFormat, ImageReader, Limits, Rgb, Rgb32FImage, RgbImage};
use moonwake::assets::OutputFile;
use moonwake::scene::printable;
use moonwake::{App, Error, Result};

use super::Options;

/// A picture of 8192 by 8192 pixels is 800 MB as floats.
const MAX_SIDE: u32 = 8192;

/// Between the panels, in pixels.
const GAP: u32 = 4;

/// The difference is shown this many times as strong.
const GAIN: f32 = 4.0;

struct Picture {
    pixels: Rgb32FImage,
    /// Whether the values are light itself, and not a screen's codes from 0 to 1.
    is_linear: bool,
}

/// Whether this is a picture or a pack, going by its name or else by how it starts.
pub fn is_picture(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok() || moonwake::bake::is_pack(path)
}

pub fn run(options: &Options) -> Result {
    let output = options.output.as_deref().unwrap_or(Path::new("comparison.png"));
    if ImageFormat::from_path(output).ok() != Some(ImageFormat::Png) {
        return Err(Error::Usage(format!("{} should end in .png", output.display())));
    }
    let mut file = OutputFile::sparing(output, [&options.a, &options.b])?;
    let (a, b) = (open(&options.a, options)?, open(&options.b, options)?);
    let describe = |path: &Path, Picture { pixels, is_linear }: &Picture| {
        let kind = if *is_linear { "linear light" } else { "screen colours" };
        format!("{} is {}x{} in {kind}", path.display(), pixels.width(), pixels.height())
    };
    if a.pixels.dimensions() != b.pixels.dimensions() || a.is_linear != b.is_linear {
        return Err(Error::Failed(printable(&format!(
            "{}, but {}",
            describe(&options.a, &a),
            describe(&options.b, &b)
        ))));
    }

    let sheet = side_by_side(&a, &b);
    file.write(|file| sheet.write_to(file, ImageFormat::Png))?;
    file.finish()?;
    let saved = format!("Saved {}: A, B and their difference, {GAIN} times as strong.", output.display());
    let lines = [format!("A: {}", describe(&options.a, &a)), format!("B: {}", describe(&options.b, &b))];
    crate::print_lines(lines.into_iter().chain(figures(&a, &b)).chain([saved]))
}

fn open(path: &Path, options: &Options) -> Result<Picture> {
    let picture = if moonwake::bake::is_pack(path) { draw(path, options)? } else { decode(path)? };
    let is_linear = matches!(picture.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let pixels = picture.into_rgb32f();
    match pixels.enumerate_pixels().find(|(.., pixel)| !pixel.0.iter().all(|value| value.is_finite())) {
        Some((x, y, _)) => Err(Error::reading(path, format!("its pixel at {x}, {y} is not a finite number"))),
        None => Ok(Picture { pixels, is_linear }),
    }
}

fn decode(path: &Path) -> Result<DynamicImage> {
    if !path.is_file() {
        return Err(Error::reading(
            path,
            if path.exists() { "it is not a regular file" } else { "there is no such file" },
        ));
    }
    let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
    let mut reader = reader.map_err(|error| Error::reading(path, error.kind()))?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height, limits.max_alloc) =
        (Some(MAX_SIDE), Some(MAX_SIDE), Some(1 << 30));
    reader.limits(limits);
    reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => {
            Error::reading(path, format!("it is past the limit of {MAX_SIDE} pixels a side"))
        }
        error => {
            Error::reading(path, printable(&format!("it is not a whole PNG, JPEG, WebP, EXR or HDR picture ({error})")))
        }
    })
}

/// Two bakes seldom share a layout of pages, so each is looked at as `moonwake view` shows it.
fn draw(pack: &Path, Options { camera, size, set, .. }: &Options) -> Result<DynamicImage> {
    let mut app = App::new("moonwake");
    app.set_scene(pack);
    let size = format!("--size={}", size.as_deref().unwrap_or("640x360"));
    let sized = moonwake::app::Options::try_parse_from(["moonwake", &size]).unwrap_or_else(|error| error.exit());
    let mut view = app.offscreen(moonwake::app::Options { camera: camera.clone(), set: set.clone(), ..sized })?;
    view.draw()?;
    let picture = view.screen_picture()?;
    view.finish().map(|()| picture.into())
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len().max(1);
    values.map(f64::from).sum::<f64>() / count as f64
}

fn figures(a: &Picture, b: &Picture) -> Vec<String> {
    let gaps = || a.pixels.iter().zip(b.pixels.iter()).map(|(a, b)| (a - b).abs());
    let Some((index, largest)) = gaps().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|gap| gap.1 > 0.0) else {
        return vec!["They are identical.".into()];
    };
    let (scale, unit) = if a.is_linear { (1.0, "") } else { (255.0, " levels of 255") };
    let [mean_a, mean_b] = [a, b].map(|picture| mean(picture.pixels.iter().copied()) * scale);
    let (gap, width) = (mean(gaps()) * scale, a.pixels.width() as usize);
    let share =
        if mean_a > 0.0 { format!(", which is {:.2}% of A's mean", gap / mean_a * 100.0) } else { String::new() };
    vec![
        format!("Mean: {mean_a:.4} in A and {mean_b:.4} in B"),
        format!("Mean difference: {gap:.4}{unit}{share}"),
        format!(
            "Largest difference: {:.4} at {}, {}",
            f64::from(largest) * scale,
            index / 3 % width,
            index / 3 / width
        ),
    ]
}

fn side_by_side(a: &Picture, b: &Picture) -> RgbImage {
    // Light is exposed so that A's mean is a middle grey.
    let grey = (mean(a.pixels.iter().copied()) as f32).max(f32::MIN_POSITIVE);
    let shown = |value: f32| {
        if a.is_linear { (1.0 - 1.0 / (1.0 + 0.25 * value.max(0.0) / grey)).powf(1.0 / 2.2) } else { value }
    };
    let (width, height) = a.pixels.dimensions();
    RgbImage::from_fn(3 * width + 2 * GAP, height, |x, y| {
        let (panel, x) = (x / (width + GAP), x % (width + GAP));
        if x >= width {
            return Rgb([128; 3]);
        }
        Rgb(std::array::from_fn(|channel| {
            let [a, b] = [a, b].map(|picture| shown(picture.pixels[(x, y)][channel]));
            ([a, b, (a - b).abs() * GAIN][panel as usize] * 255.0).round() as u8
        }))
    })
}
