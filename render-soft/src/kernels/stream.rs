//! Writing window pixels past the cache.
//!
//! An ordinary store first reads its cache line, and then evicts something to keep it. A large
//! picture is not read again here, so both are wasted.

use std::marker::PhantomData;

/// Four pixels, which is one store.
type Pixels = [u32; 4];

/// Non-temporal stores, where the processor has them. What they write stays borrowed until this is
/// dropped, which waits for them to arrive. It must not be leaked.
#[derive(Default)]
pub struct NonTemporalStores<'a>(PhantomData<*mut &'a mut [Pixels]>);

impl<'a> NonTemporalStores<'a> {
    /// As [`fill_cached`]. It is kept out of line, since its SSE stores are slow among AVX code.
    #[inline(never)]
    pub fn fill<T>(&mut self, row: &'a mut [Pixels], inputs: &[T], colours: impl Fn(&T) -> Pixels) {
        #[cfg(target_arch = "x86_64")]
        if row.as_ptr().addr().is_multiple_of(size_of::<Pixels>()) {
            #[expect(unsafe_code, reason = "no safe function stores past the cache")]
            return for_each(row, inputs, |pixels, input| {
                let colours = bytemuck::cast(colours(input));
                // SAFETY: `pixels` is 16 bytes, and aligned to 16 as the row is. Nothing can touch
                // it before the fence in `drop`, since it is borrowed until then.
                unsafe { std::arch::x86_64::_mm_stream_si128(pixels.as_mut_ptr().cast(), colours) }
            });
        }
        fill_cached(row, inputs, colours);
    }
}

impl Drop for NonTemporalStores<'_> {
    fn drop(&mut self) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "the fence belongs to the stores")]
        // SAFETY: every x86-64 processor has SSE.
        unsafe {
            std::arch::x86_64::_mm_sfence();
        }
    }
}

/// Sets each four pixels to the `colours` of their input.
#[inline(never)]
pub fn fill_cached<T>(row: &mut [Pixels], inputs: &[T], colours: impl Fn(&T) -> Pixels) {
    for_each(row, inputs, |pixels, input| *pixels = colours(input));
}

/// `row` is a whole number of cache lines long, and each turn of the loop takes one.
#[inline(always)]
fn for_each<T>(row: &mut [Pixels], inputs: &[T], store: impl Fn(&mut Pixels, &T)) {
    for (line, inputs) in row.as_chunks_mut::<4>().0.iter_mut().zip(inputs.as_chunks::<4>().0) {
        line.iter_mut().zip(inputs).for_each(|(pixels, input)| store(pixels, input));
    }
}
