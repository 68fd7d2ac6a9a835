//! A GPU behind a window that is never shown: WGL has no other way to one. The window is not
//! winit's, since that allows a process only one event loop.

use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::null;
use std::rc::Rc;

use glutin::config::ConfigSurfaceTypes;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, RegisterClassW, WNDCLASSW, WS_POPUP,
};

use super::context::{self, Binding, failure};
use crate::{Error, Gpu, Result};

/// Windows destroys it when this thread ends, and a context cannot leave its thread.
fn create() -> Result<RawWindowHandle> {
    let (name, program) = (windows_sys::w!("retro-gles"), unsafe { GetModuleHandleW(null()) });
    let window = unsafe {
        // From the second window on this fails, since the class is there already.
        RegisterClassW(&WNDCLASSW {
            style: CS_OWNDC,
            lpfnWndProc: Some(DefWindowProcW),
            hInstance: program,
            lpszClassName: name,
            ..std::mem::zeroed()
        });
        CreateWindowExW(0, name, null(), WS_POPUP, 0, 0, 1, 1, 0, 0, program, null())
    };
    let no_window = || Error::Driver(format!("no window: {}", std::io::Error::last_os_error()));
    let mut handle = Win32WindowHandle::new(NonZeroIsize::new(window).ok_or_else(no_window)?);
    handle.hinstance = NonZeroIsize::new(program);
    Ok(handle.into())
}

pub fn open() -> Result<Gpu> {
    let window = create()?;
    let display = unsafe {
        Display::new(WindowsDisplayHandle::new().into(), DisplayApiPreference::Wgl(Some(window)))
    }
    .map_err(failure)?;
    let wanted =
        context::least_config(ConfigSurfaceTypes::WINDOW).compatible_with_native_window(window);
    let config = unsafe { display.find_configs(wanted.build()) }.map_err(failure)?.next();
    let config = config.ok_or(Error::Driver("it has no configuration for OpenGL".into()))?;
    let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(
        window,
        NonZeroU32::MIN,
        NonZeroU32::MIN,
    );
    context::start(Rc::new(Binding {
        surface: Some(
            unsafe { display.create_window_surface(&config, &attributes) }.map_err(failure)?,
        ),
        context: context::create(&config, Some(window)).map_err(failure)?,
    }))
}
