#include "rules/scenario/setup_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/lang/names.h"
#include "rules/lang/parse.h"
#include "rules/scenario/catalogue.h"

namespace leysim::rules {

std::vector<const Node*> texts_in(const Node& node) {
  if (node.type == Node::Type::text) return {&node};
  std::vector<const Node*> texts;
  for (const Node& each : node.expect(Node::Type::array).children)
    texts.push_back(&each.expect(Node::Type::text));
  return texts;
}

Setup read_setup(const Scenario& scenario, const std::string& variant) {
  return SetupReader(scenario.keys(variant), scenario.shelf(), scenario.section("variant"))
      .read(variant);
}

std::vector<const Book*> SetupReader::variants_books() {
  std::vector<Use> requests;
  const std::function<void(const Node&)> search = [&](const Node& table) {
    for (const Node& node : table.children) {
      if (node.type == Node::Type::table) {
        search(node);
      } else if (same_key(node.key, "books") ||
                 (same_key(node.key, "system") && !same_key(node.text, "none"))) {
        for (const Node* entry : texts_in(node))
          requests.push_back(book_request(entry->text, entry->where));
      }
    }
  };
  if (variants_ != nullptr) search(*variants_);
  std::vector<const Book*> books;
  for (const Use& request : requests)
    std::ranges::copy(shelf_.load({request}).front()->visible, std::back_inserter(books));
  return books;
}

Setup SetupReader::read(const std::string& variant) {
  setup_.variant = variant;
  setup_.built_in_books = [&shelf = shelf_] { return shelf.all_built_in(); };
  setup_.scenes.push_back({"default"});
  find_actors();
  stop_at_errors();
  load_books();
  stop_at_errors();
  read_top_level();
  for (std::size_t i = 0; i < setup_.actors.size(); ++i)
    read_actor(setup_.actors[i], actor_keys_[i]);
  stop_at_errors();
  return std::move(setup_);
}

void SetupReader::attempt(const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    std::ranges::copy(error.diagnostics(), std::back_inserter(errors_));
  }
}

void SetupReader::stop_at_errors() {
  constexpr std::size_t most_shown = 30;
  if (errors_.empty()) return;
  std::ranges::stable_sort(errors_, {}, [](const Diagnostic& each) { return each.where.line; });
  errors_.resize(std::min(errors_.size(), most_shown));
  throw InputError(std::move(errors_));
}

Snippet SetupReader::snippet(const Node& text) {
  return {setup_.texts.emplace_back(text.expect(Node::Type::text).text), text.where,
          text.on_one_line};
}

void SetupReader::read_top_level() {
  for (const Node& node : keys_.children) {
    attempt([&] {
      const std::string key = normalise(node.key);
      const auto is_it = [&](const KeyEntry& fixed) { return !fixed.of_actor && fixed.key == key; };
      if (key == "encounter") {
        read_encounters(node);
      } else if (key == "rules") {
        read_rules(node.expect(Node::Type::table), "", setup_.changes);
      } else if (key == "plan") {
        setup_.plan = parse_plan(snippet(node));
      } else if (key == "intended") {
        read_intended(node);
      } else if (key == "metrics") {
        read_metrics(node);
      } else if (const Item* table = table_with_key(setup_.loaded, key);
                 table != nullptr && node.type == Node::Type::table) {
        read_rows(*table, node);
      } else if (key == "place" || std::ranges::none_of(fixed_keys(), is_it)) {
        read_input(node, "", {setup_.loaded, true, "", &setup_.scenes[0].inputs});
      }
    });
  }
}

void SetupReader::read_encounters(const Node& encounter) {
  for (const Node& node : encounter.expect(Node::Type::table).children) {
    const std::string name = normalise(node.key);
    if (node.type != Node::Type::table ||
        leads_to_input(setup_.loaded, true, "encounter." + name)) {
      attempt([&] {
        read_input(node, "encounter.", {setup_.loaded, true, "", &setup_.scenes[0].inputs});
      });
      continue;
    }
    if (name == "place" || std::ranges::count(setup_.scenes, name, &SceneSetup::name) > 0) {
      throw InputError(node.key_where, fmt::format("an encounter cannot be named `{}`", node.key),
                       name == "place" ? "use the top-level [place], or [encounter.NAME.place]"
                                       : "choose another name");
    }
    SceneSetup scene{name};
    for (const Node& key : node.children) {
      const KeyScope scope{setup_.loaded, true, fmt::format("encounter.{}.", node.key),
                           &scene.inputs};
      attempt([&] { read_input(key, same_key(key.key, "place") ? "" : "encounter.", scope); });
    }
    setup_.scenes.push_back(std::move(scene));
  }
}

void SetupReader::read_metrics(const Node& metrics) {
  for (const Node& node : metrics.expect(Node::Type::table).children) {
    attempt([&] {
      Item metric = parse_metric(snippet(node));
      metric.name = node.key;
      metric.doc = node.text;
      metric.attributes.headline = true;
      setup_.metrics.push_back(&setup_.items.emplace_back(std::move(metric)));
    });
  }
}

}  // namespace leysim::rules
