//! The choice, at run time, of the processor's wider instructions.

/// Runs work that is compiled twice: as usual, and for AVX2 and its bit instructions. Only what is
/// inlined into `work` gains.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
