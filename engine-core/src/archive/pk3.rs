//! A ZIP file's directory. It is read as a plain list, since a mod may have two entries of one name.

use std::sync::Arc;

use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::ArchiveFault;
use super::container::Source;
use super::limits::MAX_LUMPS;

/// Each entry's path, unpacked size and data, in the directory's order.
pub(super) fn entries(bytes: Vec<u8>) -> Result<Vec<(String, u64, Source)>, ArchiveFault> {
    let bytes = Arc::new(bytes);
    let zip = ZipArchive::from_slice(bytes.as_slice())?;
    let mut entries = Vec::new();
    for record in zip.entries() {
        if entries.len() == MAX_LUMPS {
            return Err(ArchiveFault::TooManyLumps);
        }
        let record = record?;
        let path = String::from_utf8_lossy(record.file_path().as_bytes()).into_owned();
        let source = locate(&zip, &record, &bytes).unwrap_or_else(Source::from);
        entries.push((path, record.uncompressed_size_hint(), source));
    }
    Ok(entries)
}

fn locate(
    zip: &ZipSliceArchive<&[u8]>,
    record: &ZipFileHeaderRecord,
    bytes: &Arc<Vec<u8>>,
) -> Result<Source, ArchiveFault> {
    if record.flags().is_encrypted() {
        return Err(ArchiveFault::Zip("the entry is encrypted".to_owned()));
    }
    let (start, end) = zip.get_entry(record.wayfinder())?.compressed_data_range();
    let (bytes, range) = (bytes.clone(), start as usize..end as usize);
    let checked = |source| Source::Checked(Box::new(source), record.crc32());
    match record.compression_method() {
        CompressionMethod::STORE => Ok(checked(Source::Stored(bytes, range))),
        CompressionMethod::DEFLATE => Ok(checked(Source::Deflated(bytes, range))),
        // SRB2 gives LZMA's method number to LZF.
        CompressionMethod::LZMA => Ok(Source::Lzf(bytes, range)),
        other => {
            Err(ArchiveFault::Zip(format!("the entry has method {other}; pack it with Deflate")))
        }
    }
}
