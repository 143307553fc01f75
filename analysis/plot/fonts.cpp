#include "analysis/plot/fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <span>

#include "analysis/files/unicode.h"

namespace leysim::analysis::plot {
namespace {

bool is_in_a_font(char32_t character) {
  const FcFontSet* installed = FcConfigGetFonts(nullptr, FcSetSystem);
  if (installed == nullptr) return false;
  return std::ranges::any_of(std::span(installed->fonts, installed->nfont), [&](FcPattern* font) {
    FcCharSet* characters = nullptr;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character) == FcTrue;
  });
}

}  // namespace

std::string within_installed_fonts(std::string_view text) {
  std::u32string characters = decode_utf8(text);
  std::ranges::replace_if(characters, [](char32_t c) { return c > '~' && !is_in_a_font(c); }, U'?');
  return encode_utf8(characters);
}

}  // namespace leysim::analysis::plot
