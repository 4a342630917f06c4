//! Sends spans and frame marks to Tracy. Without the `tracy` feature, all of this compiles to nothing.

/// A span in Tracy, which ends when it is dropped.
pub(crate) struct Zone {
    #[cfg(feature = "tracy")]
    _span: tracy_client::Span,
    /// Tracy ends a span on the thread that began it. That holds without the feature too, so that turning
    /// it on breaks no program.
    _one_thread: std::marker::PhantomData<*const ()>,
}

#[cfg_attr(not(feature = "tracy"), allow(unused_variables))]
pub(crate) fn zone(name: &str) -> Zone {
    Zone {
        #[cfg(feature = "tracy")]
        _span: tracy_client::Client::start().span_alloc(Some(name), name, "", 0, 0),
        _one_thread: std::marker::PhantomData,
    }
}

pub(crate) fn end_frame() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start().frame_mark();
}
