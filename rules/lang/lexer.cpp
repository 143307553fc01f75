#include "rules/lang/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <optional>
#include <utility>

#include "rules/lang/names.h"

namespace leysim::rules {
namespace {

struct Lookalike {
  std::string_view character;
  std::string_view name;
  std::string_view plain;
};

constexpr std::array<Lookalike, 14> lookalikes{{
    {"“", "a curly quote", "a straight quote, \""},
    {"”", "a curly quote", "a straight quote, \""},
    {"„", "a curly quote", "a straight quote, \""},
    {"‘", "a curly quote", "a straight quote"},
    {"’", "a curly quote", "a straight quote"},
    {"−", "a typographic minus", "a plain hyphen, -"},
    {"–", "a dash", "a plain hyphen, -"},
    {"—", "a dash", "a plain hyphen, -"},
    {"\u00A0", "a non-breaking space", "a plain space"},
    {"×", "a multiplication sign", "*"},
    {"≥", "a typographic sign", ">="},
    {"≤", "a typographic sign", "<="},
    {"≠", "a typographic sign", "!="},
    {"…", "an ellipsis", "plain dots"},
}};

const Lookalike* lookalike_at(std::string_view text) {
  if (text.empty() || static_cast<unsigned char>(text[0]) < 0x80) return nullptr;
  const auto* found = std::ranges::find_if(
      lookalikes, [&](const Lookalike& each) { return text.starts_with(each.character); });
  return found == lookalikes.end() ? nullptr : found;
}

// Longer symbols come before those they start with.
constexpr std::array<std::string_view, 24> symbols{
    "...", "..", "==", "!=", "<=", ">=", "+=", "-=", "+", "-", "*", "/",
    "<",   ">",  "=",  "(",  ")",  "[",  "]",  ",",  ":", ";", ".", "|"};
constexpr std::array<std::string_view, 16> unfinished_endings{
    "+", "-", "*", "/", ",", "=", "==", "!=", "<", ">", "<=", ">=", "and", "or", "then", "else"};
constexpr std::array<std::string_view, 8> continuing_starts{"and",  "or",  "then", "else",
                                                            "when", "per", "+",    "-"};

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// A line's indentation under two widths of a tab. Its depth is clear only if both agree.
struct Indentation {
  int wide = 0;
  int narrow = 0;
};

class Lexer {
 public:
  Lexer(const Snippet& snippet, Layout layout, TokenParts& parts)
      : snippet_(snippet),
        layout_(layout),
        parts_(parts),
        rest_(snippet.text),
        line_(std::max(snippet.where.line, 1)),
        column_(std::max(snippet.where.column, 1)) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  std::vector<Token> run() {
    constexpr std::size_t bytes_per_token = 4;
    tokens_.reserve(rest_.size() / bytes_per_token);
    while (!rest_.empty()) lex_line();
    if (!brackets_.empty()) unclosed();
    end_line();
    for (; levels_.size() > 1; levels_.pop_back()) mark(TokenKind::dedent);
    mark(TokenKind::end);
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
  bool at_line_end() const { return rest_.empty() || peek() == '\n' || peek() == '\r'; }
  bool is_book() const { return layout_ == Layout::book || layout_ == Layout::built_in_book; }
  std::size_t line_length() const {
    return std::ranges::find_if(rest_, [](char byte) { return byte == '\r' || byte == '\n'; }) -
           rest_.begin();
  }
  Location here() const { return {snippet_.where.source, line_, column_}; }

  void advance(std::size_t bytes) {
    for (const char byte : rest_.substr(0, bytes)) column_ += (byte & 0xC0) != 0x80 ? 1 : 0;
    rest_.remove_prefix(bytes);
  }

  Token take(TokenKind kind, std::size_t bytes) {
    const Token token{
        .kind = kind, .line = line_, .column = column_, .source = rest_.substr(0, bytes)};
    advance(bytes);
    return token;
  }

  /// Columns need not be counted in it, since no token follows on its line.
  Token take_rest_of_line(TokenKind kind) {
    Token token = take(kind, 0);
    token.source = rest_.substr(0, line_length());
    rest_.remove_prefix(token.source.size());
    return token;
  }

  void mark(TokenKind kind) { tokens_.push_back(take(kind, 0)); }

  [[noreturn]] void unclosed() const {
    throw InputError(brackets_.back(), "this bracket is never closed", "add its closing bracket");
  }

  void end_line() {
    if (!line_open_) return;
    tokens_.push_back(line_end_);
    line_open_ = false;
  }

  void lex_line() {
    Indentation indentation;
    for (; peek() == ' ' || peek() == '\t'; advance(1)) {
      indentation.wide += peek() == ' ' ? 1 : 8 - indentation.wide % 8;
      ++indentation.narrow;
    }
    if (is_book() && rest_.starts_with("##") && brackets_.empty()) {
      docs_.push_back(take_rest_of_line(TokenKind::doc));
    } else if (!at_line_end() && peek() != '#') {
      lex_tokens(indentation);
    }
    advance(line_length());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    if (snippet_.on_one_line) {
      column_ += 2;
    } else {
      ++line_;
      column_ = 1;
    }
  }

  void lex_tokens(Indentation indentation) {
    const Token first = next_token();
    const bool fresh = !continues(first, indentation);
    if (fresh) start_line(first, indentation);
    const bool is_setting = fresh && is_book() && first.spelling == "with";
    add(first);
    while (true) {
      std::size_t spaces = 0;
      while (peek(spaces) == ' ' || peek(spaces) == '\t') ++spaces;
      advance(spaces);
      if (at_line_end() || peek() == '#') break;
      Token token = is_setting ? take(TokenKind::setting, line_length()) : next_token();
      token.spaced = spaces > 0;
      add(token);
    }
    if (layout_ == Layout::built_in_book && fresh && first.spelling == "example")
      pass_over_block(indentation);
    line_end_ = take(TokenKind::newline, 0);
  }

  /// Makes one token of the lines below that are indented further.
  void pass_over_block(Indentation outer) {
    std::size_t end = 0;
    for (std::size_t next = rest_.find('\n'); next != std::string_view::npos;) {
      const std::size_t start = next + 1;
      next = rest_.find('\n', start);
      const std::string_view line = rest_.substr(start, next - start);
      const std::size_t depth = line.find_first_not_of(" \r");
      if (depth == std::string_view::npos || line[depth] == '#') continue;
      if (std::cmp_less_equal(depth, outer.narrow)) break;
      end = start + line.find_last_not_of('\r') + 1;
    }
    if (end == 0) return;
    mark(TokenKind::unread);
    tokens_.back().source = rest_.substr(0, end);
    line_ += static_cast<int>(std::ranges::count(tokens_.back().source, '\n'));
    rest_.remove_prefix(end);
  }

  void add(const Token& token) {
    const std::string_view spelling = token.spelling;
    if (spelling == "(" || spelling == "[") {
      brackets_.push_back({snippet_.where.source, token.line, token.column});
    } else if ((spelling == ")" || spelling == "]") && !brackets_.empty()) {
      brackets_.pop_back();
    } else if (spelling == ":" && !brackets_.empty() && at_line_end()) {
      unclosed();
    }
    tokens_.push_back(token);
    line_open_ = true;
  }

  bool continues(const Token& first, Indentation indentation) const {
    if (!line_open_) return false;
    const std::string_view last = tokens_.back().spelling;
    if (!brackets_.empty() || std::ranges::count(unfinished_endings, last) > 0) return true;
    return !levels_.empty() && indentation.wide > levels_.back().wide && last != ":" &&
           std::ranges::count(continuing_starts, first.spelling) > 0;
  }

  void start_line(const Token& first, Indentation indentation) {
    end_line();
    if (layout_ != Layout::lines) change_depth(first, indentation);
    tokens_.insert(tokens_.end(), docs_.begin(), docs_.end());
    docs_.clear();
  }

  void change_depth(const Token& first, Indentation indentation) {
    if (levels_.empty()) levels_.push_back(indentation);
    const auto where = [&] { return Location{snippet_.where.source, first.line, first.column}; };
    const auto push = [&](TokenKind kind) {
      tokens_.push_back({.kind = kind,
                         .line = first.line,
                         .column = first.column,
                         .source = first.source.substr(0, 0)});
    };
    const bool deeper = indentation.wide > levels_.back().wide;
    for (; levels_.size() > 1 && indentation.wide < levels_.back().wide; levels_.pop_back()) {
      push(TokenKind::dedent);
    }
    const Indentation outer = levels_.back();
    if (!deeper && indentation.wide != outer.wide) {
      throw InputError(where(), "this line's indentation matches no line above it",
                       "line it up with the block that it belongs to");
    }
    if (deeper ? indentation.narrow <= outer.narrow : indentation.narrow != outer.narrow) {
      throw InputError(where(), "tabs and spaces are mixed, so this line's depth is unclear",
                       "indent with spaces only, or with tabs only");
    }
    if (deeper) {
      levels_.push_back(indentation);
      push(TokenKind::indent);
    }
  }

  Token next_token() {
    if (lookalike_at(rest_) != nullptr) refuse_typography(rest_, here());
    if (is_digit(peek())) return number();
    if (peek() == '"') return text();
    if (auto token = dice()) return *token;
    if (is_name_character(peek())) return word();
    for (const std::string_view symbol : symbols) {
      if (peek() != symbol[0] || !rest_.starts_with(symbol)) continue;
      Token token = take(TokenKind::symbol, symbol.size());
      token.spelling = symbol;
      return token;
    }
    const bool is_logic = peek() == '&' || peek() == '!';
    throw InputError(here(), fmt::format("unexpected character {:?}", peek()),
                     is_logic ? "write `and`, `or` and `not` as words" : "remove it");
  }

  Token number() {
    std::size_t length = 0;
    const int value = *read_digits(rest_, length, here());
    if (peek(length) == '.' && is_digit(peek(length + 1))) {
      throw InputError(here(), "rules use whole numbers only",
                       "for one and a half times x, write x * 3 / 2");
    }
    Token token = take(TokenKind::number, length);
    token.number = value;
    return token;
  }

  Token text() {
    const std::size_t close = rest_.substr(0, line_length()).find('"', 1);
    if (close == std::string_view::npos) {
      refuse_curly_ending(rest_.substr(0, line_length()), here());
      throw InputError(here(), "this text has no closing quote",
                       "end it with a straight \" on the same line");
    }
    return take(TokenKind::text, close + 1);
  }

  Token word() {
    std::size_t length = 0;
    while (is_plain_in_name(peek(length))) ++length;
    const std::size_t plain = length;
    while ((is_name_character(peek(length)) || peek(length) == '\'') &&
           lookalike_at(rest_.substr(length)) == nullptr) {
      ++length;
    }
    Token token = take(TokenKind::word, length);
    token.spelling =
        length == plain ? token.source : parts_.spellings.emplace_front(normalise(token.source));
    return token;
  }

  std::optional<Token> dice() {
    if (peek() != 'd' && peek() != 'D') return std::nullopt;
    const bool after_count = !tokens_.empty() && tokens_.back().kind == TokenKind::number &&
                             tokens_.back().source.end() == rest_.begin();
    auto notation = read_dice(rest_, after_count, here());
    if (!notation) return std::nullopt;
    Token token = take(TokenKind::dice, notation->length);
    token.dice = &parts_.dice.emplace_front(std::move(*notation));
    return token;
  }

  const Snippet& snippet_;
  Layout layout_;
  TokenParts& parts_;
  std::string_view rest_;
  int line_;
  int column_;
  std::vector<Token> tokens_;
  std::vector<Token> docs_;  ///< Held back until the dedents before their item are out.
  std::vector<Indentation> levels_;
  std::vector<Location> brackets_;
  Token line_end_;
  bool line_open_ = false;
};

}  // namespace

std::vector<Token> lex(const Snippet& snippet, Layout layout, TokenParts& parts) {
  return Lexer(snippet, layout, parts).run();
}

void refuse_typography(std::string_view text, const Location& where) {
  if (const Lookalike* found = lookalike_at(text)) {
    throw InputError(where, fmt::format("`{}` is {}", found->character, found->name),
                     fmt::format("type {}", found->plain));
  }
}

bool is_typography(std::string_view text) { return lookalike_at(text) != nullptr; }

void refuse_curly_ending(std::string_view line, Location where) {
  const std::size_t last = line.rfind('"') + 1;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Lookalike* found = i >= last ? lookalike_at(line.substr(i)) : nullptr;
    if (found != nullptr && found->plain.ends_with('"')) refuse_typography(line.substr(i), where);
    if ((line[i] & 0xC0) != 0x80) ++where.column;
  }
}

std::optional<int> read_digits(std::string_view text, std::size_t& offset, const Location& where) {
  std::optional<std::int64_t> value;
  for (; offset < text.size() && is_digit(text[offset]); ++offset) {
    value = value.value_or(0) * 10 + (text[offset] - '0');
    if (*value > Range{}.high) {
      throw InputError(where, "this number is too large",
                       fmt::format("numbers go up to {}", Range{}.high));
    }
  }
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

void refuse_binary(const SourcePtr& source) {
  if (source->text.find('\0') != std::string::npos) {
    throw InputError({source}, "this file holds zero bytes, so it is UTF-16 or not text",
                     "save it as UTF-8", "unreadable_file");
  }
  namespace utf = boost::locale::utf;
  const std::string& text = source->text;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, text.end()))) continue;
    throw InputError({source, 1 + static_cast<int>(std::count(text.begin(), start, '\n')), 1},
                     "this line is not UTF-8", "save the file as UTF-8", "unreadable_file");
  }
}

}  // namespace leysim::rules
