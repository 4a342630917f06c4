//! Lowers a window's resolution when the device cannot keep real time, and raises it again.

/// Four catch-up steps cover 67 ms, so a slower frame than about this loses real time.
const SLOWEST_MS: f64 = 55.0;

/// What a new scale aims for. The gap between the two stops the scale from hunting.
const AIM_MS: f64 = 42.0;

const SCALE_STEP: f32 = 1.0 / 16.0;
const LEAST_SCALE: f32 = 0.25;

/// How many frames each decision looks at. Their median ignores a hitch.
const FRAMES: usize = 7;

/// A very slow device decides from as few as three frames, once they have taken this long.
const PATIENCE_MS: f64 = 500.0;

pub(super) struct Resolution {
    /// The render size over the output size.
    pub scale: f32,
    gpu_ms: Vec<f64>,
}

impl Default for Resolution {
    fn default() -> Self {
        Self { scale: 1.0, gpu_ms: Vec::new() }
    }
}

impl Resolution {
    /// Takes the GPU time of a frame that was drawn at `scale`.
    pub(super) fn observe(&mut self, gpu_ms: f64, scale: f32) {
        if (scale - self.scale).abs() > SCALE_STEP / 2.0 {
            // It was in flight when the scale changed, or the settings fix another.
            return;
        }
        self.gpu_ms.push(gpu_ms);
        let count = self.gpu_ms.len();
        if count == FRAMES || (count >= 3 && self.gpu_ms.iter().sum::<f64>() > PATIENCE_MS) {
            let median = *self.gpu_ms.select_nth_unstable_by(count / 2, f64::total_cmp).1;
            // Time goes with the number of pixels.
            let fitting = (self.scale * (AIM_MS / median).sqrt() as f32 / SCALE_STEP).floor() * SCALE_STEP;
            if median > SLOWEST_MS || fitting > self.scale {
                self.scale = fitting.clamp(LEAST_SCALE, 1.0);
            }
            self.gpu_ms.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_settles_where_real_time_is_kept_and_returns_when_it_can() {
        let mut resolution = Resolution::default();
        let mut play = |full_size_ms: f64| {
            for _ in 0..5 * FRAMES {
                resolution.observe(full_size_ms * f64::from(resolution.scale).powi(2), resolution.scale);
            }
            resolution.scale
        };
        assert_eq!([50.0, 160.0, 170.0, 1e4, 16.0].map(&mut play), [1.0, 0.5, 0.5, 0.25, 1.0]);
    }
}
