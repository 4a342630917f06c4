//! The look that every panel shares. Lengths are in points.

use egui::style::{ScrollAnimation, ScrollStyle};
use egui::{
    Align, Align2, Area, Color32, Context, FontId, Frame, Id, Label, Layout, Order, Response, RichText, ScrollArea,
    TextStyle, Theme, Ui, UiBuilder, Vec2, vec2,
};

pub(super) const TEXT: Color32 = Color32::from_rgb(222, 228, 238);
pub(super) const FAINT: Color32 = Color32::from_rgb(146, 157, 176);
pub(super) const CPU: Color32 = Color32::from_rgb(108, 190, 255);
pub(super) const GPU: Color32 = Color32::from_rgb(126, 217, 158);
pub(super) const NOTICE: Color32 = Color32::from_rgb(255, 190, 92);
pub(super) const ALARM: Color32 = Color32::from_rgb(255, 128, 120);
pub(super) const BACKGROUND: Color32 = Color32::from_rgb(13, 17, 26);

/// Between a panel and the window's edge, and again between the panel's edge and its contents.
const MARGIN: f32 = 8.0;

pub(super) const ROW_HEIGHT: f32 = 15.0;
const NUMBER_WIDTH: f32 = 50.0;

pub(super) fn install(egui: &Context) {
    egui.set_theme(Theme::Dark);
    egui.global_style_mut(|style| {
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(22.0));
        style.spacing.item_spacing = vec2(6.0, 2.0);
        style.spacing.scroll = ScrollStyle::solid();
        style.spacing.slider_width = 150.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.1;
        // On a slow device an animation is only a delay.
        (style.animation_time, style.scroll_animation) = (0.0, ScrollAnimation::none());
        style.visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        style.visuals.widgets.inactive.fg_stroke.color = TEXT;
        style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(48, 57, 76);
        style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(38, 46, 63);
        style.visuals.slider_trailing_fill = true;
        style.visuals.window_fill = BACKGROUND;
    });
}

/// The size of the contents of a panel that fills the window.
pub(super) fn room(egui: &Context) -> Vec2 {
    (egui.content_rect().size() - Vec2::splat(4.0 * MARGIN)).max(Vec2::splat(1.0))
}

/// A panel that the scene shows through, and that scrolls when the window is too low for it.
pub(super) fn panel(egui: &Context, name: &str, corner: Align2, width: f32, contents: impl FnOnce(&mut Ui)) {
    framed(egui, Area::new(Id::new(name)), corner, width, 0.88, |ui| scrolling(ui, contents));
}

/// A panel that lies over the others.
pub(super) fn cover(egui: &Context, name: &str, corner: Align2, width: f32, contents: impl FnOnce(&mut Ui)) {
    framed(egui, Area::new(Id::new(name)).order(Order::Foreground), corner, width, 1.0, contents);
}

/// A panel along the whole bottom of the window.
pub(super) fn strip(egui: &Context, name: &str, contents: impl FnOnce(&mut Ui)) {
    framed(egui, Area::new(Id::new(name)), Align2::CENTER_BOTTOM, room(egui).x, 0.8, contents);
}

/// A panel that fits its contents, `inset` further from its edge than others, and lets the mouse through.
pub(super) fn hint(egui: &Context, name: &str, edge: Align2, inset: f32, opacity: f32, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::new(name)).anchor(edge, -edge.to_sign() * (MARGIN + inset));
    area.interactable(false).fade_in(false).show(egui, |ui| {
        ui.set_opacity(opacity);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        frame(0.8).show(ui, contents);
    });
}

pub(super) fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = room(ui.ctx()).y;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
}

/// A heading, with the titles of the columns of numbers under it.
pub(super) fn heading(ui: &mut Ui, title: &str, color: Color32, columns: &[&str]) {
    ui.add_space(6.0);
    let titles = columns.iter().map(|&title| RichText::new(title).color(FAINT));
    let underline = row(ui, RichText::new(title).color(color), titles).rect;
    ui.painter().hline(underline.x_range(), underline.bottom() + 1.0, (1.0, color.gamma_multiply(0.3)));
}

/// A name, which is cut to fit, and numbers in columns on the right.
pub(super) fn row(
    ui: &mut Ui,
    name: impl Into<RichText>,
    numbers: impl DoubleEndedIterator<Item = RichText>,
) -> Response {
    let (mut rest, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::hover());
    if ui.is_rect_visible(rest) {
        let mut cell =
            |rect, layout, label: Label| ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)).add(label);
        for number in numbers.rev() {
            let width = cell(rest, Layout::right_to_left(Align::Center), Label::new(number).extend()).rect.width();
            rest.max.x = (rest.max.x - NUMBER_WIDTH.max(width + 4.0)).max(rest.min.x);
        }
        cell(rest, Layout::left_to_right(Align::Center), Label::new(name.into()).truncate());
    }
    response
}

/// The colour of the processor that runs parts of this kind.
pub(super) fn color_of(kind: &str) -> Color32 {
    if kind == "pass" { GPU } else { CPU }
}

/// With as many decimals as fit a column.
pub(super) fn milliseconds(value: f64) -> RichText {
    RichText::new(format!("{value:.*}", if value < 100.0 { 2 } else { 0 })).monospace()
}

fn framed(egui: &Context, area: Area, corner: Align2, width: f32, opacity: f32, contents: impl FnOnce(&mut Ui)) {
    area.anchor(corner, -corner.to_sign() * MARGIN).fade_in(false).show(egui, |ui| {
        frame(opacity).show(ui, |ui| {
            ui.set_width(width.min(room(egui).x));
            contents(ui);
        });
    });
}

fn frame(opacity: f32) -> Frame {
    let outline = (1.0, FAINT.gamma_multiply(0.25));
    let frame = Frame::new().fill(BACKGROUND.gamma_multiply(opacity)).stroke(outline);
    frame.corner_radius(6).inner_margin(MARGIN - outline.0)
}
