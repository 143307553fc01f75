// Turns the text of a book, a tactics list or a formula into tokens.
#pragma once

#include <cstdint>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/diagnostic.h"
#include "rules/lang/dice_notation.h"

namespace leysim::rules {

/// Text to parse, and where it starts. The text outlives everything parsed from it.
struct Snippet {
  std::string_view text;
  Location where;
  bool on_one_line = false;  ///< Its line breaks were written `\n`, inside a TOML string.
};

enum class TokenKind : std::uint8_t {
  word,
  number,
  dice,  ///< From the `d` on; the count is the token before it.
  text,
  symbol,
  doc,
  setting,  ///< The TOML after an example's `with`.
  unread,   ///< The lines of an example that is passed over.
  newline,
  indent,
  dedent,
  end,
};

struct Token {
  TokenKind kind = TokenKind::end;
  bool spaced = true;  ///< Something separates it from the token before.
  int line = 0;
  int column = 0;
  int number = 0;
  std::string_view source;    ///< As written.
  std::string_view spelling;  ///< A word in lower case, or a symbol.
  const DiceNotation* dice = nullptr;
};

/// What tokens point to, besides their text.
struct TokenParts {
  std::forward_list<std::string> spellings;  ///< Those that differ from what was written.
  std::forward_list<DiceNotation> dice;
};

enum class Layout {
  book,           ///< Indented blocks, doc comments and examples.
  built_in_book,  ///< The same, but the lines of each example are left unread.
  plan,           ///< Indented blocks.
  lines,          ///< Indentation means nothing.
};

/// The last tokens are always a newline, any dedents, and `end`. Throws InputError.
std::vector<Token> lex(const Snippet& snippet, Layout layout, TokenParts& parts);

/// Throws InputError if `text` opens with a character that word processors put in place of a plain
/// one, such as a curly quote.
void refuse_typography(std::string_view text, const Location& where);

bool is_typography(std::string_view text);
/// Throws InputError if a curly quote follows the last straight one in `line`, which is at `where`.
void refuse_curly_ending(std::string_view line, Location where);

/// Reads the digits at `offset`, and moves it past them. Throws InputError if they are too many.
std::optional<int> read_digits(std::string_view text, std::size_t& offset, const Location& where);

/// Throws InputError if the source holds zero bytes, as UTF-16 and binary files do.
void refuse_binary(const SourcePtr& source);

}  // namespace leysim::rules
