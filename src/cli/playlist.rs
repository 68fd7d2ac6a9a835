//! What a screen goes through for `run`: a folder's shaders, or on a tour a demo's scenes.

use std::path::Path;

use super::options::check;
use crate::host::files;
use crate::host::terminal::warn;
use crate::{Error, Request, Result, Settings, demos};

/// The first of them that can be read, and all of them. The list is empty if there is only one.
pub fn starting(request: &Request, is_tour: bool) -> Result<(Settings, Vec<Request>)> {
    let is_demo = demos::find(&request.demo, None).is_ok();
    if is_demo || !Path::new(&request.demo).is_dir() {
        let first = check(request)?;
        let scenes = demos::scenes().iter().filter(|scene| is_tour && scene.demo == request.demo);
        return Ok((first.clone(), scenes.map(|scene| first.for_scene(scene).request()).collect()));
    }
    let names = files::shaders_in(Path::new(&request.demo))?;
    let playlist: Vec<_> =
        names.into_iter().map(|demo| Request { demo, ..request.clone() }).collect();
    let skip = |request: &Request, error| warn(format_args!("skipping {}: {error}", request.demo));
    let first = playlist
        .iter()
        .find_map(|request| check(request).map_err(|error| skip(request, error)).ok());
    Ok((first.ok_or(Error::about(&request.demo, "it holds no shader that can be read"))?, playlist))
}
