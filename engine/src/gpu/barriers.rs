//! Remembers how each buffer and image was last used, and places the barriers that its next use needs.

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};

use super::{Buffer, Device, Image};

/// A way of using a buffer or an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Use {
    /// A buffer read as vertices, indices, uniforms or storage.
    Read,
    Sampled,
    ComputeWrite,
    ColorAttachment,
    DepthAttachment,
    /// The single-sampled end of a depth resolve, which Vulkan counts as colour output.
    DepthResolve,
    CopyFrom,
    CopyTo,
    HostRead,
    Present,
}

/// The stages that touch memory, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Scope(pub Stage, pub Access);

impl Scope {
    fn union(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl Use {
    fn writes(self) -> bool {
        !matches!(self, Self::Read | Self::Sampled | Self::CopyFrom | Self::HostRead | Self::Present)
    }

    pub(super) fn layout(self) -> Layout {
        match self {
            Self::Read | Self::ComputeWrite | Self::HostRead => Layout::GENERAL,
            Self::Sampled => Layout::SHADER_READ_ONLY_OPTIMAL,
            Self::ColorAttachment => Layout::COLOR_ATTACHMENT_OPTIMAL,
            Self::DepthAttachment | Self::DepthResolve => Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            Self::CopyFrom => Layout::TRANSFER_SRC_OPTIMAL,
            Self::CopyTo => Layout::TRANSFER_DST_OPTIMAL,
            Self::Present => Layout::PRESENT_SRC_KHR,
        }
    }

    fn scope(self) -> Scope {
        let shaders = Stage::VERTEX_SHADER | Stage::FRAGMENT_SHADER | Stage::COMPUTE_SHADER;
        let output =
            Scope(Stage::COLOR_ATTACHMENT_OUTPUT, Access::COLOR_ATTACHMENT_READ | Access::COLOR_ATTACHMENT_WRITE);
        let depth = Scope(
            Stage::EARLY_FRAGMENT_TESTS | Stage::LATE_FRAGMENT_TESTS,
            Access::DEPTH_STENCIL_ATTACHMENT_READ | Access::DEPTH_STENCIL_ATTACHMENT_WRITE,
        );
        match self {
            Self::Read => Scope(
                shaders | Stage::VERTEX_INPUT,
                Access::SHADER_READ | Access::UNIFORM_READ | Access::VERTEX_ATTRIBUTE_READ | Access::INDEX_READ,
            ),
            Self::Sampled => Scope(shaders, Access::SHADER_READ),
            Self::ComputeWrite => Scope(Stage::COMPUTE_SHADER, Access::SHADER_READ | Access::SHADER_WRITE),
            Self::ColorAttachment => output,
            Self::DepthAttachment => depth,
            Self::DepthResolve => depth.union(output),
            Self::CopyFrom => Scope(Stage::TRANSFER, Access::TRANSFER_READ),
            Self::CopyTo => Scope(Stage::TRANSFER, Access::TRANSFER_WRITE),
            Self::HostRead => Scope(Stage::HOST, Access::HOST_READ),
            // The semaphore that presentation waits for is signalled after this stage.
            Self::Present => Scope(Stage::ALL_COMMANDS, Access::NONE),
        }
    }
}

/// What has happened to a resource since it was last written.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct History {
    /// `UNDEFINED` while an image holds nothing worth keeping.
    pub layout: Layout,
    pub write: Scope,
    /// The readers that already see the write.
    pub readers: Scope,
}

impl History {
    /// Notes a use, and gives the earlier work that it must wait for, if there is any.
    fn advance(&mut self, usage: Use, layout: Layout) -> Option<Scope> {
        let scope = usage.scope();
        if usage.writes() || layout != self.layout {
            let earlier = Scope(self.write.0 | self.readers.0, self.write.1);
            let needed = layout != self.layout || !earlier.0.is_empty();
            *self = match usage.writes() {
                true => Self { layout, write: scope, readers: Scope::default() },
                // A change of layout is a write that is done by the time this reader starts.
                false => Self { layout, write: Scope(scope.0, Access::NONE), readers: scope },
            };
            return needed.then_some(earlier);
        }
        let seen = self.readers.union(scope) == self.readers;
        self.readers = self.readers.union(scope);
        (!seen && !self.write.0.is_empty()).then_some(self.write)
    }
}

/// Barriers that are due, gathered so that one command places them all.
#[derive(Default)]
pub(super) struct Barriers {
    /// Before and after. Drivers treat a buffer's barrier as global, so one serves for all buffers.
    memory: (Scope, Scope),
    images: Vec<vk::ImageMemoryBarrier2<'static>>,
}

impl Barriers {
    /// Says whether the use had to add a barrier.
    pub(super) fn buffer(&mut self, buffer: &Buffer, usage: Use) -> bool {
        let mut history = buffer.history.get();
        let earlier = history.advance(usage, Layout::UNDEFINED);
        buffer.history.set(history);
        if let Some(earlier) = earlier {
            self.memory = (self.memory.0.union(earlier), self.memory.1.union(usage.scope()));
        }
        earlier.is_some()
    }

    /// Says whether the use had to add a barrier.
    pub(super) fn image(&mut self, image: &Image, usage: Use) -> bool {
        self.levels(image, image.all_levels(), &image.history, usage)
    }

    /// As [`Self::image`], for mip levels with a history of their own.
    pub(super) fn levels(
        &mut self,
        image: &Image,
        levels: vk::ImageSubresourceRange,
        history: &std::cell::Cell<History>,
        usage: Use,
    ) -> bool {
        let before = history.get();
        let mut after = before;
        let earlier = after.advance(usage, usage.layout());
        history.set(after);
        self.images.extend(earlier.map(|earlier| {
            vk::ImageMemoryBarrier2::default()
                .src_stage_mask(earlier.0)
                .src_access_mask(earlier.1)
                .dst_stage_mask(usage.scope().0)
                .dst_access_mask(usage.scope().1)
                .old_layout(before.layout)
                .new_layout(after.layout)
                .image(image.raw)
                .subresource_range(levels)
        }));
        earlier.is_some()
    }

    /// Records the barriers that are due into a command buffer that is outside any render pass.
    pub(super) fn flush(&mut self, device: &Device, commands: vk::CommandBuffer) {
        let (before, after) = std::mem::take(&mut self.memory);
        let memory = (!before.0.is_empty()).then(|| {
            vk::MemoryBarrier2::default()
                .src_stage_mask(before.0)
                .src_access_mask(before.1)
                .dst_stage_mask(after.0)
                .dst_access_mask(after.1)
        });
        if memory.is_some() || !self.images.is_empty() {
            let info =
                vk::DependencyInfo::default().memory_barriers(memory.as_slice()).image_memory_barriers(&self.images);
            // SAFETY: `commands` is recording, and an image dropped since lives until it has run.
            unsafe { device.raw.cmd_pipeline_barrier2(commands, &info) };
            self.images.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waits(uses: &[Use], layout: impl Fn(Use) -> Layout) -> Vec<Option<Scope>> {
        let mut history = History::default();
        uses.iter().map(|&usage| history.advance(usage, layout(usage))).collect()
    }

    #[test]
    fn a_buffer_waits_once_for_a_write_and_a_write_waits_for_readers() {
        let waits = waits(&[Use::CopyTo, Use::Read, Use::Read, Use::CopyTo], |_| Layout::UNDEFINED);
        assert_eq!(waits[..3], [None, Some(Use::CopyTo.scope()), None]);
        assert!(waits[3].unwrap().0.contains(Stage::VERTEX_INPUT | Stage::FRAGMENT_SHADER));
    }

    #[test]
    fn an_image_waits_between_passes_and_for_each_change_of_layout() {
        let uses = [Use::ColorAttachment, Use::ColorAttachment, Use::Sampled, Use::Sampled, Use::CopyFrom];
        let needed: Vec<_> = waits(&uses, Use::layout).iter().map(Option::is_some).collect();
        assert_eq!(needed, [true, true, true, false, true]);
    }
}
