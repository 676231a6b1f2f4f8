//! The colours of the charts. Those of the page are in `style/theme.css`.

use crate::model::{Fill, Ink};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32, pub f64);

impl Colour {
    pub fn faded(self, opacity: f64) -> Self {
        Self(self.0, self.1 * opacity)
    }

    pub fn rgb(self) -> (u8, u8, u8) {
        let [_, red, green, blue] = self.0.to_be_bytes();
        (red, green, blue)
    }

    pub fn css(self) -> String {
        format!("#{:06x}", self.0)
    }

    fn towards(self, other: Self, share: f64) -> Self {
        let (start, other) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let mixed = std::array::from_fn(|at| {
            (f64::from(start[at]) * (1.0 - share) + f64::from(other[at]) * share).round() as u8
        });
        Self(u32::from_be_bytes(mixed), 1.0)
    }

    /// Black or white, whichever reads better on this colour.
    pub fn contrast(self) -> Self {
        let (red, green, blue) = self.rgb();
        let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
        Self(if brightness > 140.0 { 0x14181f } else { 0xffffff }, 1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// The Okabe-Ito colours and some of Paul Tol's, for light and for dark. Each series also has a symbol.
const SERIES: [[u32; 2]; 12] = [
    [0x0072b2, 0x56b4e9],
    [0xd55e00, 0xff8a4c],
    [0x009e73, 0x2fcb9c],
    [0xc2609a, 0xe79ac5],
    [0xd49200, 0xf0c040],
    [0x3fa7e0, 0x7f8cff],
    [0x332288, 0xc9c2ff],
    [0x882255, 0xee6677],
    [0x8a8a2a, 0xbbcc33],
    [0x44aa99, 0x99ddff],
    [0x8c5a2b, 0xc49a6c],
    [0x555d69, 0xb4bcc8],
];

impl Theme {
    fn pick(self, pair: [u32; 2]) -> Colour {
        Colour(pair[usize::from(self == Self::Dark)], 1.0)
    }

    pub fn background(self) -> Colour {
        self.pick([0xffffff, 0x171b22])
    }

    pub fn text(self) -> Colour {
        self.pick([0x1b212b, 0xe3e8ef])
    }

    pub fn muted(self) -> Colour {
        self.pick([0x5d6675, 0x9aa5b5])
    }

    pub fn grid(self) -> Colour {
        self.pick([0xe9ecf0, 0x272d38])
    }

    pub fn ink(self, ink: Ink) -> Colour {
        self.pick(match ink {
            Ink::Muted => [0x8b94a3, 0x76818f],
            Ink::Series(at) => SERIES[usize::from(at) % SERIES.len()],
            Ink::Good => SERIES[0],
            Ink::Bad => SERIES[1],
        })
    }

    pub fn fill(self, fill: Fill) -> Colour {
        let neutral = self.pick([0xf1f3f6, 0x2a303b]);
        match fill {
            Fill::Undefined => self.background(),
            Fill::Diverging(value) => neutral.towards(
                self.pick(if value < 0.0 { [0x2166ac, 0x3f8fd9] } else { [0xc2490f, 0xd9692c] }),
                value.abs().min(1.0),
            ),
            Fill::Series(at, strength) => neutral.towards(self.ink(Ink::Series(at)), strength.clamp(0.0, 1.0)),
        }
    }
}
