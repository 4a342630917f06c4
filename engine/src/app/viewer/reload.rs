//! Follows the scene's files and the shaders as they are saved, and says how that went.

use std::time::Instant;

use super::Viewer;
use crate::Result;
use crate::app::session::Session;

impl Viewer {
    pub(super) fn reload_scene(&mut self) -> Result {
        let Session { scene: Some(live), simulation, .. } = &mut self.session else { return Ok(()) };
        if let Some(share) = live.baking() {
            self.screen.hud.hints.note(format!("Baking: {:.0}%", share * 100.0));
        }
        if let Some(result) = live.follow(simulation, Instant::now())? {
            if result.is_ok() {
                self.screen.hud.hints.note("Reloaded".into());
            }
            self.screen.hud.alarm = result.err().map(|error| format!("The last good scene stays.\nerror: {error}"));
            eprintln!("{}", self.screen.hud.alarm.as_deref().unwrap_or("The scene was reloaded."));
        }
        Ok(())
    }

    #[cfg(feature = "reload-shaders")]
    pub(super) fn reload_shaders(&mut self) {
        let rebuild = || {
            let _span = self.session.simulation.profiler.span(crate::profile::SpanKind::Engine, "reload");
            self.session.renderer.rebuild_pipelines().map_err(|error| error.to_string())
        };
        if let Some(result) = self.shaders.poll(rebuild) {
            self.screen.hud.alarm =
                result.err().map(|error| format!("The last good shaders stay.\n{}", error.trim_end()));
            eprintln!("{}", self.screen.hud.alarm.as_deref().unwrap_or("The shaders were reloaded."));
        }
    }
}
