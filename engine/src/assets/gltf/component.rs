//! Turns an accessor's components into numbers.

use super::fault::{Checked, require};
use super::schema::Component;

impl Component {
    /// In bytes.
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    pub fn require_unsigned(self) -> Checked {
        require!(matches!(self, Self::U8 | Self::U16 | Self::U32), "indices must be unsigned integers");
        Ok(())
    }

    /// The bits of the component that `bytes` begin with.
    #[inline]
    pub fn unsigned(self, bytes: &[u8]) -> u32 {
        match self {
            Self::I8 | Self::U8 => bytes[0].into(),
            Self::I16 | Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 | Self::F32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    /// The value of the component that `bytes` begin with. A normalised integer runs from 0 or -1 to 1.
    #[inline]
    pub fn real(self, bytes: &[u8], normalized: bool) -> f32 {
        let bits = self.unsigned(bytes);
        let (value, largest) = match self {
            Self::F32 => return f32::from_bits(bits),
            Self::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
            Self::U8 => (bits as f32, f32::from(u8::MAX)),
            Self::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
            Self::U16 => (bits as f32, f32::from(u16::MAX)),
            Self::U32 => (bits as f32, u32::MAX as f32),
        };
        if normalized { (value / largest).max(-1.0) } else { value }
    }
}
