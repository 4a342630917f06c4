//! The demo in a real window, on an X server of the test's own that has no window manager.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage, imageops};
use tempfile::TempDir;

/// Long enough for a software device on a busy machine.
const DEADLINE: Duration = Duration::from_secs(180);

/// The colour of the console and the options panel.
const PANEL: Rgb<u8> = Rgb([13, 17, 26]);

/// The colour of the timeline up to the moment shown.
const PLAYED: Rgb<u8> = Rgb([108, 190, 255]);

#[test]
fn a_window_is_resized_hidden_shown_scrubbed_and_closed() {
    let screen = Screen::new();
    let mut demo = screen.start(&[]);
    let window = screen.focus(&mut demo);
    let corner_is_drawn = || screen.brightness([320, 0, 160, 300]) > 0.0;
    assert!(!corner_is_drawn());

    screen.xdotool(&["windowsize", &window, "480", "300"]);
    demo.wait_until("the picture grows", corner_is_drawn);
    screen.xdotool(&["windowunmap", "--sync", &window]);
    demo.wait_until("the picture goes", || !corner_is_drawn());
    screen.xdotool(&["windowmap", "--sync", &window, "windowfocus", "--sync", &window]);
    demo.wait_until("the picture returns", corner_is_drawn);

    screen.xdotool(&["key", "F1", "F2"]);
    demo.wait_until("the options open", || screen.shows_panel());
    screen.xdotool(&["key", "Escape", "Escape"]);
    demo.wait_until("the options close", || !screen.shows_panel());

    screen.xdotool(&["key", "space", "2", "F12"]);
    demo.wait_until("a screenshot is saved", || screen.file("night-beach-001.png").exists());
    assert_eq!(image::image_dimensions(screen.file("night-beach-001.png")).unwrap(), (480, 300));
    let played = || screen.picture().enumerate_pixels().filter(|pixel| pixel.1 > 260 && *pixel.2 == PLAYED).count();
    demo.wait_until("the timeline shows the second chapter", || played() > 20);
    screen.xdotool(&["mousemove", "380", "275", "click", "1"]);
    demo.wait_until("a click on the timeline seeks", || played() > 600);
    screen.xdotool(&["key", "Escape"]);

    let profile = screen.profile_of(demo);
    assert_eq!(profile["size"], serde_json::json!([480, 300]));
    assert!(profile["passes"]["overlay"].is_object() && profile["engine"]["hud"].is_object());
}

#[test]
fn brightness_typed_into_the_console_shows_and_is_kept_for_windows_only() {
    let screen = Screen::new();
    let mut demo = screen.start(&[]);
    screen.focus(&mut demo);
    screen.xdotool(&["key", "p", "grave"]);
    demo.wait_until("the console opens over the paused scene", || screen.shows_panel());
    let above_the_console = || screen.brightness([0, 0, 320, 80]);
    let before = above_the_console();

    screen.xdotool(&["type", "brightness 1.5"]);
    screen.xdotool(&["key", "Return"]);
    demo.wait_until("the picture brightens", || above_the_console() > before * 1.1);
    let kept = || fs::read_to_string(screen.file("night-beach/settings.toml")).unwrap_or_default();
    demo.wait_until("the option is kept", || kept().contains("brightness = \"1.5\""));
    demo.signal("INT");
    assert_eq!(screen.profile_of(demo)["settings"]["brightness"], "1.5");

    let text = kept();
    let next_run = |arguments| screen.profile_of(screen.start(arguments))["settings"]["brightness"].clone();
    assert_eq!(next_run(&["--frames", "1"]), "1.5");
    assert_eq!(next_run(&["--frames", "1", "--headless", "--set", "vsync=off"]), "1");
    assert_eq!(kept(), text);
}

/// A child that does not outlive the test.
struct Process(Child);

impl Process {
    fn wait_until(&mut self, what: &str, mut has_happened: impl FnMut() -> bool) {
        poll(what, || {
            assert_eq!(self.0.try_wait().unwrap(), None, "the program ended before {what}");
            has_happened().then_some(())
        });
    }

    fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn poll<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < DEADLINE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A black X screen, and a folder for its pixels, the kept options and the profile.
struct Screen {
    server: Process,
    display: String,
    folder: TempDir,
}

impl Screen {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 640x480x24 -br -nocursor -noreset -nolisten tcp -fbdir".split(' '));
        let mut server = Process(xvfb.arg(folder.path()).stdout(Stdio::piped()).spawn().expect("cannot run Xvfb"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb did not start");
        Self { server, display: format!(":{}", number.unwrap()), folder }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.current_dir(&self.folder).env("XDG_CONFIG_HOME", self.folder.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn start(&self, arguments: &[&str]) -> Process {
        let mut demo = self.command(env!("CARGO_BIN_EXE_beach-under-test"));
        demo.args("--validate --quality low --size 320x240 --set render.scale=1 --profile".split(' '));
        Process(demo.arg(self.file("profile.json")).args(arguments).stdout(Stdio::null()).spawn().unwrap())
    }

    /// Waits for the first frame, gives the window the keyboard, and returns its id.
    fn focus(&self, demo: &mut Process) -> String {
        demo.wait_until("the first frame shows", || self.brightness([0, 0, 320, 60]) > 0.0);
        let window = self.xdotool(&["search", "--onlyvisible", "--name", "night-beach"]);
        self.xdotool(&["windowfocus", "--sync", &window]);
        window
    }

    /// Waits for the demo to end well, and takes its profile.
    fn profile_of(&self, mut demo: Process) -> serde_json::Value {
        let status = poll("the demo ends", || demo.0.try_wait().unwrap());
        assert!(status.success(), "the demo ended with {status}");
        let text = fs::read(self.file("profile.json")).unwrap();
        fs::remove_file(self.file("profile.json")).unwrap();
        serde_json::from_slice(&text).unwrap()
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output().expect("cannot run xdotool");
        assert!(output.status.success(), "xdotool {arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Xvfb keeps the screen in an XWD file, which ends with the pixels as blue, green, red and a spare byte.
    fn picture(&self) -> RgbImage {
        let file = fs::read(self.file("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 640 * 480 * 4..].chunks(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        RgbImage::from_raw(640, 480, pixels.collect()).unwrap()
    }

    /// The mean code in a rectangle.
    fn brightness(&self, [left, top, width, height]: [u32; 4]) -> f64 {
        let part = imageops::crop_imm(&self.picture(), left, top, width, height).to_image();
        part.iter().map(|&code| f64::from(code)).sum::<f64>() / part.len() as f64
    }

    fn shows_panel(&self) -> bool {
        self.picture().pixels().filter(|&&pixel| pixel == PANEL).count() > 5000
    }
}

impl Drop for Screen {
    /// Asked to end, the server removes its socket.
    fn drop(&mut self) {
        self.server.signal("TERM");
        let _ = self.server.0.wait();
    }
}
