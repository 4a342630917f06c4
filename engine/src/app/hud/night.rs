//! The read-out of the sun, the moon and the exposure.

use egui::{RichText, Ui};

use super::{Subject, style};
use crate::lighting::{Adaptation, Exposure, Luminary, Sky};
use crate::settings::EXPOSURE_EV100;

pub(super) fn show(ui: &mut Ui, Subject { resources, settings, .. }: &Subject) {
    let sky = resources.get::<Sky>();
    let exposure = match settings.get(&EXPOSURE_EV100) {
        Some(ev100) => exposure_line(Exposure { ev100 }, Adaptation::default()),
        None => exposure_line(*resources.get(), *resources.get()),
    };
    style::heading(ui, "Light", style::FAINT, &[]);
    for line in [luminary_line("sun", &sky.sun), luminary_line("moon", &sky.moon), exposure] {
        style::row(ui, RichText::new(line).monospace(), std::iter::empty());
    }
}

/// With the elevation that shades surfaces.
fn luminary_line(name: &str, luminary: &Luminary) -> String {
    format!("{name} {:+.0} deg {:.2} lux", luminary.shading_elevation(), luminary.illuminance)
}

fn exposure_line(Exposure { ev100 }: Exposure, adaptation: Adaptation) -> String {
    match (ev100 + adaptation.limits()).into() {
        (lower, upper) if lower < upper => format!("EV100 {lower:.2} to {upper:.2}, adapting"),
        _ => format!("EV100 {ev100:.2}, locked"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_read_out_gives_the_shading_elevation_and_the_exposures_limits() {
        let sun = Luminary { elevation: -12.0, illuminance: 0.004, ..Luminary::default() };
        assert_eq!(luminary_line("sun", &sun), "sun +7 deg 0.00 lux");
        let line = |opens, closes| exposure_line(Exposure { ev100: 1.0 }, Adaptation { opens, closes });
        assert_eq!([line(0.5, 1.0), line(0.0, 0.0)], ["EV100 0.50 to 2.00, adapting", "EV100 1.00, locked"]);
    }
}
