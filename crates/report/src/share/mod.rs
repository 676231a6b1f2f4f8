//! The formats in which data and views leave the page and come back, apart from the link itself.

pub mod pack;
pub mod selection;
pub mod standalone;
