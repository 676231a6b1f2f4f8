//! Packs files into a link, byte for byte.
//!
//! The numbers are taken out of the lines and stored by their place in the line. What remains repeats, and each place
//! holds like values, so gzip does about twice as well on this as on the files themselves.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use std::io::{Read, Write};

/// Browsers take more, but few chat and mail programs do.
pub const MOST_LINK_BYTES: usize = 100_000;
/// Larger files cannot fit, and a pack that claims to hold more is refused unread.
pub const MOST_FILE_BYTES: usize = 16 << 20;
/// The numbers of a line beyond this many share the last place.
const PLACES: usize = 64;

/// Each file's name and bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// A file's name, its text with `0` for each number, and the numbers of each place, ended by spaces.
type Parted = (String, Vec<u8>, Vec<Vec<u8>>);

#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Unpacking {
    #[error("The data in this link is cut short or damaged. Ask for the link again, or for the files.")]
    Damaged,
    #[error("The data in this link unpacks to more than the limit of {} MiB.", MOST_FILE_BYTES >> 20)]
    TooLarge,
}

fn is_numeric(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}

pub fn pack(files: &Files) -> String {
    let parted = files.iter().map(|(name, bytes)| {
        let (mut text, mut places, mut place) = (Vec::new(), Vec::<Vec<u8>>::new(), 0);
        for run in bytes.chunk_by(|a, b| is_numeric(*a) && is_numeric(*b)) {
            text.push(if is_numeric(run[0]) { b'0' } else { run[0] });
            if is_numeric(run[0]) {
                places.resize(places.len().max(place + 1), Vec::new());
                places[place].extend(run.iter().chain(b" "));
            }
            place = next_place(place, text[text.len() - 1]);
        }
        (name.clone(), text, places)
    });
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    let bytes = postcard::to_stdvec(&parted.collect::<Vec<Parted>>()).expect("bytes serialise");
    URL_SAFE_NO_PAD.encode(gzip.write_all(&bytes).and_then(|()| gzip.finish()).expect("a vector takes any bytes"))
}

fn next_place(place: usize, byte: u8) -> usize {
    match byte {
        b'0' => (place + 1).min(PLACES - 1),
        b'\n' => 0,
        _ => place,
    }
}

pub fn unpack(pack: &str) -> Result<Files, Unpacking> {
    // Taking the numbers out can triple a file made of single digits.
    const MOST_PARTED: usize = 3 * MOST_FILE_BYTES;
    // Far more than fit a link, so a pack that claims more is damaged.
    const MOST_FILES: usize = 10_000;
    let (compressed, mut bytes) = (URL_SAFE_NO_PAD.decode(pack).map_err(|_| Unpacking::Damaged)?, Vec::new());
    GzDecoder::new(&compressed[..])
        .take(MOST_PARTED as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| Unpacking::Damaged)?;
    if bytes.len() > MOST_PARTED {
        return Err(Unpacking::TooLarge);
    }
    // Read piece by piece, so that a count in a damaged pack cannot claim memory.
    let mut rest = &bytes[..];
    let count: usize = take(&mut rest).filter(|&count| count <= MOST_FILES).ok_or(Unpacking::Damaged)?;
    let files: Files = (0..count).map(|_| take_file(&mut rest)).collect::<Option<_>>().ok_or(Unpacking::Damaged)?;
    if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_FILE_BYTES {
        Err(Unpacking::TooLarge)
    } else {
        Ok(files)
    }
}

fn take<'a, T: serde::Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

fn take_file(bytes: &mut &[u8]) -> Option<(String, Vec<u8>)> {
    let (name, text, count): (String, &[u8], usize) =
        take(bytes).filter(|&(_, _, count): &(_, _, usize)| count <= PLACES)?;
    let mut places: Vec<_> =
        (0..count).map(|_| Some(take::<&[u8]>(bytes)?.split(|&byte| byte == b' '))).collect::<Option<_>>()?;
    let (mut file, mut place) = (Vec::new(), 0);
    for &byte in text {
        file.extend_from_slice(if byte == b'0' { places.get_mut(place)?.next()? } else { std::slice::from_ref(&byte) });
        place = next_place(place, byte);
    }
    Some((name, file))
}
