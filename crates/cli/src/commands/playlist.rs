//! What a screen goes through for `run`: a folder's shaders, or on a tour a demo's scenes.

use retro_gles::host::terminal::warn;
use retro_gles::{Error, Request, Result, Settings, demos};

use super::options::check;
use crate::host::files;

/// The first of them that can be read, and all of them. The list is empty for one scene that is on no tour.
pub fn starting(request: &Request, is_tour: bool) -> Result<(Settings, Vec<Request>)> {
    let Some(playlist) = folder(request)? else {
        let first = check(request)?;
        let scenes = demos::gallery().filter(|scene| is_tour && scene.demo == request.demo);
        return Ok((first.clone(), scenes.map(|scene| first.for_scene(scene).request()).collect()));
    };
    let first = playlist
        .iter()
        .find_map(|request| check(request).map_err(|error| skip(request, &error)).ok());
    Ok((first.ok_or_else(|| nothing_in(request))?, playlist))
}

/// A request for each shader, if `request` names a folder of them.
pub fn folder(request: &Request) -> Result<Option<Vec<Request>>> {
    let is_demo = demos::find(&request.demo, None).is_ok();
    let names = if is_demo { None } else { files::shaders_in(&request.demo)? };
    Ok(names
        .map(|names| names.into_iter().map(|demo| Request { demo, ..request.clone() }).collect()))
}

pub fn skip(request: &Request, error: &Error) {
    warn(format_args!("skipping {}: {error}", request.demo));
}

pub fn nothing_in(folder: &Request) -> Error {
    Error::about(&folder.demo, "it holds no shader that can be read")
}
