//! Choosing a graphics adapter: each is tried, from the best, until one opens.

use engine_core::render::{RenderError, SharedWindow};
use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor, PowerPreference, Surface};

use crate::gpu::{Gpu, failure, guarded, no_adapter};
use crate::output::Display;

/// Direct3D comes before Vulkan because some of Intel's Vulkan drivers for Windows crash when a
/// device is made. A later interface's drivers are not even loaded if an earlier one has a GPU.
const ORDER: [Backends; 4] = [Backends::METAL, Backends::DX12, Backends::VULKAN, Backends::GL];

/// An open device, and its surface if it draws to a window.
pub type Opened = (Gpu, Option<Surface<'static>>);

/// Opens an adapter of one of the `allowed` interfaces. Software adapters come after every GPU.
pub fn open_best(allowed: Backends, window: Option<&SharedWindow>) -> Result<Opened, RenderError> {
    let mut software = Vec::new();
    let mut faults = Vec::new();
    let mut attempt = |(instance, adapter): (Instance, Adapter)| {
        let info = adapter.get_info();
        let opened = guarded(|| open(instance, adapter, window));
        opened
            .map_err(|why| faults.push(format!("{} on {:?}: {why}", info.name, info.backend)))
            .ok()
    };
    for interface in ORDER.into_iter().filter(|&it| allowed.contains(it)) {
        let instance = instance(interface, window);
        for adapter in adapters(&instance) {
            if adapter.get_info().device_type == DeviceType::Cpu {
                software.push((instance.clone(), adapter));
            } else if let Some(opened) = attempt((instance.clone(), adapter)) {
                return Ok(opened);
            }
        }
    }
    software.into_iter().find_map(attempt).ok_or_else(|| match faults.is_empty() {
        true => no_adapter("no driver was found"),
        false => no_adapter(faults.join("; ")),
    })
}

fn instance(backends: Backends, window: Option<&SharedWindow>) -> Instance {
    let usual = match window {
        Some(window) => {
            InstanceDescriptor::new_with_display_handle_from_env(Box::new(Display(window.clone())))
        }
        None => InstanceDescriptor::new_without_display_handle_from_env(),
    };
    // A debug build would otherwise load the validation layers, which are slow.
    let flags = wgpu::InstanceFlags::empty().with_env();
    Instance::new(InstanceDescriptor { backends, flags, ..usual })
}

/// The fastest first, or the most frugal if `WGPU_POWER_PREF` is `low`.
fn adapters(instance: &Instance) -> Vec<Adapter> {
    let preferred = match PowerPreference::from_env() {
        Some(PowerPreference::LowPower) => DeviceType::IntegratedGpu,
        _ => DeviceType::DiscreteGpu,
    };
    let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
    adapters.sort_by_key(|adapter| adapter.get_info().device_type != preferred);
    adapters
}

fn open(
    instance: Instance,
    adapter: Adapter,
    window: Option<&SharedWindow>,
) -> Result<Opened, RenderError> {
    let surface = window.map(|window| instance.create_surface(window.clone()));
    let surface = surface.transpose().map_err(failure)?;
    if surface.as_ref().is_some_and(|surface| !adapter.is_surface_supported(surface)) {
        return Err(failure("it cannot draw to the window"));
    }
    Ok((Gpu::open(instance, adapter)?, surface))
}
