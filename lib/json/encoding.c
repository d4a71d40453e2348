/* Telling how a file was saved, turning UTF-16 into UTF-8, and finding the way back to its bytes.
 */
#include "json/scanner.h"
#include <string.h>

typedef struct foreign_format {
    const char *start;
    size_t length;
    const char *name;
} foreign_format;

static const char *foreign_format_name(const unsigned char *bytes, size_t size) {
    static const foreign_format formats[] = {
        {"\xff\xfe\0\0", 4, "UTF-32"},
        {"\0\0\xfe\xff", 4, "UTF-32"},
        {"{\0\0\0", 4, "UTF-32"},
        {"\0\0\0{", 4, "UTF-32"},
        {"\x1f\x8b", 2, "compressed with gzip"},
        {"PK\x03\x04", 4, "a zip archive or an office document"},
        {"{\\rtf", 5, "rich text (RTF)"},
    };
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (size >= formats[i].length && memcmp(bytes, formats[i].start, formats[i].length) == 0) {
            return formats[i].name;
        }
    }
    return NULL;
}

/* Half a surrogate pair comes out as bytes that are not UTF-8, so the scan reports its place. */
static void add_as_utf8(deem_text *text, uint32_t point) {
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t extra = (size_t)(point >= 0x80) + (size_t)(point >= 0x800) + (size_t)(point >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = extra; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (point & 0x3f));
        point >>= 6;
    }
    bytes[0] = (unsigned char)(leads[extra] | point);
    deem_text_add_bytes(text, (const char *)bytes, extra + 1);
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian) {
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static void decode_utf16(deem_text *text, const unsigned char *bytes, size_t size,
                         bool big_endian) {
    for (size_t at = 0; at + 2 <= size && !text->failed; at += 2) {
        uint32_t point = utf16_unit(bytes + at, big_endian);
        uint32_t low = at + 4 <= size ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if ((point & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00) {
            point = 0x10000 + ((point & 0x3ff) << 10 | (low & 0x3ff));
            at += 2;
        }
        add_as_utf8(text, point);
    }
    if (size % 2 != 0) {
        deem_text_add(text, "\xff");
    }
}

/* Without a mark, UTF-16 shows by the zero byte in its first character, which JSON has in ASCII. */
static bool is_utf16(const unsigned char *bytes, size_t size, bool big_endian) {
    if (size < 2) {
        return false;
    }
    uint32_t first = utf16_unit(bytes, big_endian);
    return first == 0xfeff || (first > 0 && first < 0x80);
}

bool deem_scan_decode(deem_scanner *scanner, const unsigned char *bytes, size_t size) {
    deem_document *document = scanner->document;
    const char *foreign = foreign_format_name(bytes, size);
    if (foreign) {
        deem_scan_stop(scanner, (deem_place){document->file, scanner->line, 1},
                       "the file is %s; save it as plain text in UTF-8", foreign);
        return false;
    }
    bool big_endian = is_utf16(bytes, size, true);
    scanner->is_utf16 = big_endian || is_utf16(bytes, size, false);
    scanner->at = size > 0 ? (const char *)bytes : "";
    if (scanner->is_utf16) {
        decode_utf16(&document->decoded, bytes, size, big_endian);
        scanner->at = deem_text_string(&document->decoded);
        size = document->decoded.length;
    }
    if (document->decoded.failed) {
        deem_scan_run_short(scanner);
        return false;
    }
    scanner->measured = scanner->at;
    scanner->end = scanner->at + size;
    while (deem_scan_looks_at(scanner, "\xef\xbb\xbf")) {
        scanner->at += 3;
    }
    scanner->line_start = scanner->at;
    return true;
}

/* How many bytes of UTF-16 a byte of the decoded text stands for. 0xff is an odd last byte. */
static uint32_t utf16_size_of(unsigned char byte) {
    if (byte >= 0xf0) {
        return byte == 0xff ? 1 : 4;
    }
    return (byte & 0xc0) == 0x80 ? 0 : 2;
}

uint32_t deem_scan_utf16_offset(deem_scanner *scanner) {
    for (; scanner->measured < scanner->at; scanner->measured++) {
        scanner->measured_size += utf16_size_of((unsigned char)*scanner->measured);
    }
    return scanner->measured_size;
}
