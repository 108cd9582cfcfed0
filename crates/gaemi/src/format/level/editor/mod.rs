//! The files of level editors, read into scenes.

#![allow(dead_code)]

pub(super) mod scene;
