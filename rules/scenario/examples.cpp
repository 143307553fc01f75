#include "rules/scenario/examples.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/lang/checker.h"
#include "rules/lang/names.h"
#include "rules/lang/parse.h"
#include "rules/lower/lower.h"
#include "rules/scenario/catalogue.h"
#include "rules/scenario/setup_reader.h"

namespace leysim::rules {
namespace {

Node table_node(std::string key, const Location& where, std::vector<Node> children = {}) {
  return {
      .key = std::move(key), .key_where = where, .where = where, .children = std::move(children)};
}

Node text_node(std::string text, const Location& where) {
  return {.type = Node::Type::text, .where = where, .text = std::move(text)};
}

/// The example's own book joins its `books`; and a casting system, unless it lists books itself.
void add_own_book(Node& keys, const Book& book, const Use& request, const Location& where) {
  if (keys.find("books") == nullptr) {
    Node& books = keys.children.emplace_back(table_node("books", where));
    books.type = Node::Type::array;
    const auto system = std::ranges::find_if(book.visible, &Book::is_system);
    if (system == book.visible.end() || (*system)->built_in) {
      books.children.push_back(
          text_node(system == book.visible.end() ? "slots" : (*system)->name, where));
    }
  }
  keys.find("books")->expect(Node::Type::array);
  keys.find("books")->children.push_back(text_node(request.name, {}));
}

/// A book is loaded anew for each part of the library that it comes with.
const Item& same_example_in(const Setup& setup, const Item& example) {
  for (const Book* book : setup.loaded) {
    for (const Item& item : book->items) {
      if (item.where.source == example.where.source && item.where.line == example.where.line)
        return item;
    }
  }
  throw InputError(example.where, "this example hides the entry that holds it",
                   "give its own row another name");
}

Compiled compile_example(const Item& listed, const Use& request, Shelf& shelf) {
  const Item example = whole_example(listed);
  const Location& where = example.where;
  Node stated = table_node("", where);
  for (const Snippet& setting : example.settings)
    merge(stated, parse_toml(setting.text, setting.where));
  add_own_book(stated, *example.book, request, where);

  std::vector<Use> requests;
  for (const Node* entry : texts_in(*stated.find("books")))
    requests.push_back(book_request(entry->text, entry->where));
  std::vector<const Book*> books;
  for (const Book* book : shelf.load(requests))
    std::ranges::copy(book->visible, std::back_inserter(books));

  Node keys = table_node("", where, {table_node("caster", where, {table_node("hero", where)})});
  for (const Node& node : stated.children) {
    const bool is_top_level =
        is_fixed_key(normalise(node.key), false) || leads_to_input(books, true, node.key) ||
        (node.type == Node::Type::table && table_with_key(books, node.key) != nullptr &&
         std::ranges::all_of(node.children,
                             [](const Node& row) { return row.type == Node::Type::table; }));
    merge(is_top_level ? keys : *keys.find("caster")->find("hero"), table_node("", where, {node}));
  }
  const auto mention = [&](Mentions& mentions) {
    mentions.add(example);
    const Book& book = *example.book;
    const auto place = static_cast<std::size_t>(&listed - book.items.data());
    for (const Entry& entry : book.entries) {
      const Item& extension = book.items[entry.first];
      if (entry.first < place && place < entry.end) {
        mentions.add({Name::Kind::row, extension.name, extension.subject->name});
      }
    }
  };
  const Setup setup = SetupReader(keys, shelf, mention).read("base");
  return lower_example(setup, whole_example(same_example_in(setup, example)));
}

}  // namespace

std::vector<std::string> built_in_books() { return built_in_book_names(); }

std::vector<Example> examples_of(const std::string& book, const FileReader& reader) {
  const auto shelf = std::make_shared<Shelf>(reader);
  const Use request = book_request(book, {});
  const std::string whole = request.is_path ? book_with_part(*shelf->read(book, {})) : "";
  if (!whole.empty()) {
    throw InputError(
        {}, fmt::format("`{}` is only one file of the book `{}`", book, whole),
        fmt::format(
            "test the whole book by its name, `{}`; build leysim again first if you edited it",
            whole));
  }
  const Book& loaded =
      *shelf->load({request}, {.wants_everything = is_library_name(request.name)}).front();
  std::vector<Diagnostic> errors;
  if (loaded.built_in && !loaded.is_library) check_book(loaded, {}, errors);
  if (!errors.empty()) throw InputError(std::move(errors));
  std::vector<Example> examples;
  for (const Item& item : loaded.items) {
    if (item.kind != Item::Kind::example) continue;
    examples.push_back(
        {loaded.name, item.name, item.where, whole_example(item).expected_error,
         [shelf, request, &item] { return compile_example(item, request, *shelf); }});
  }
  return examples;
}

}  // namespace leysim::rules
