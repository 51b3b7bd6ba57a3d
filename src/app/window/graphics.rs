//! Choosing the graphics driver: Vulkan, Metal or DirectX 12, and OpenGL on a machine that has none of them.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor};

/// Stands in for Bevy's `RenderPlugin`, after the plugin that reaches the display.
#[derive(Clone, Copy)]
pub struct Graphics(Backends);

impl Graphics {
    /// `WGPU_BACKEND` narrows the choice.
    pub fn find() -> Result<Self, String> {
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let has_a_driver = |&backends: &Backends| {
            let descriptor =
                InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle_from_env() };
            !block_on(Instance::new(descriptor).enumerate_adapters(backends)).is_empty()
        };
        let found = [Backends::PRIMARY & allowed, Backends::GL & allowed].into_iter().find(has_a_driver);
        found.map(Self).ok_or_else(|| {
            "No graphics driver was found. Estafette needs Vulkan, Metal, DirectX 12 or OpenGL. \
             On Debian and Ubuntu, install mesa-vulkan-drivers and libvulkan1; elsewhere, update the driver."
                .into()
        })
    }
}

impl Plugin for Graphics {
    fn build(&self, app: &mut App) {
        let render_creation = match self.0 {
            Backends::GL => open_gl(app.world().resource()),
            backends => WgpuSettings { backends: Some(backends), ..default() }.into(),
        };
        app.add_plugins(RenderPlugin { render_creation, ..default() });
    }
}

/// Bevy does not tell wgpu of the display, and without it OpenGL cannot draw to a window.
fn open_gl(display: &DisplayHandleWrapper) -> RenderCreation {
    let descriptor = InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.0.clone()));
    let instance = Instance::new(InstanceDescriptor { backends: Backends::GL, ..descriptor });
    let adapter = block_on(instance.request_adapter(&default())).expect("OpenGL has no driver for this display");
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).expect("the OpenGL driver is too old");
    info!("{:?}", adapter.get_info());
    RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    )
}
