#include "rules/scenario/setup_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/import/party.h"
#include "rules/import/phrases.h"
#include "rules/lang/names.h"
#include "rules/lang/parse.h"
#include "rules/lang/released.h"
#include "rules/scenario/catalogue.h"

namespace leysim::rules {

namespace {

void check_party(const Node& party) {
  if (names_a_sheet(party.expect(Node::Type::text))) return;
  throw InputError(party.where, "`party` does not name a spreadsheet",
                   "give the name of a CSV file, as in party = \"party.csv\"");
}

}  // namespace

std::vector<const Node*> texts_in(const Node& node) {
  if (node.type == Node::Type::text) return {&node};
  std::vector<const Node*> texts;
  for (const Node& each : node.expect(Node::Type::array).children)
    texts.push_back(&each.expect(Node::Type::text));
  return texts;
}

Setup read_setup(const Scenario& scenario, const std::string& variant) {
  SetupReader reader(scenario.keys(variant), scenario);
  return reader.read(scenario.variant_called(variant));
}

SetupReader::SetupReader(Node keys, const Scenario& scenario)
    : keys_(std::move(keys)), shelf_(scenario.shelf()), scenario_(&scenario) {}

void SetupReader::note_compared_systems() {
  if (scenario_ == nullptr || scenario_->axes().empty() ||
      keys_.find("compares_systems") != nullptr)
    return;
  const auto systems_under = [&](std::initializer_list<const char*> sections) {
    std::vector<Use> requests;
    for (const char* name : sections) {
      if (const Node* section = scenario_->section(name)) find_requests(*section, requests);
    }
    std::set<std::string> systems;
    for (const Use& request : requests) {
      if (shelf_.names_a_system(request)) systems.insert(request.name);
    }
    return systems;
  };
  std::set<std::string> of_base = systems_under({"books", "add_books", "caster", "build"});
  if (scenario_->section("books") == nullptr) of_base.insert("slots");
  const std::set<std::string> of_variants = systems_under({"variant", "compare"});
  if (of_variants.empty() || of_variants == of_base || users_keys_.has("compares_systems", true))
    return;
  KeyWriter(keys_, {.inherited = true}).truth("compares_systems", true);
}

void SetupReader::hide_newcomers() {
  setup_.own_names = std::make_unique<Book>();
  auto& names = setup_.own_names->members;
  for (const Item* extension : setup_.rows) names.insert(extension->rows[0].name);
  for (const SceneSetup& scene : setup_.scenes) names.insert(scene.name);
  for (ActorSetup& actor : setup_.actors) {
    names.insert({normalise(actor.name), normalise(actor.group)});
    actor.books.push_back(setup_.own_names.get());
  }
  setup_.common_books.push_back(setup_.own_names.get());
}

std::vector<const Book*> SetupReader::variants_books() {
  if (scenario_ == nullptr) return {};
  std::vector<Use> requests;
  const std::vector<std::size_t> choices = scenario_->choices(setup_.variant);
  for (std::size_t axis = 0; axis < choices.size(); ++axis) {
    if (choices[axis] > 0) continue;
    const Axis& each = scenario_->axes()[axis];
    const bool is_plain = each.choices[0].name.empty();
    find_requests(
        is_plain ? *scenario_->section("variant") : *scenario_->section("compare")->find(each.name),
        requests);
  }
  std::vector<const Book*> books;
  for (const Use& request : requests)
    std::ranges::copy(shelf_.load({request}).front()->visible, std::back_inserter(books));
  return books;
}

Setup SetupReader::read(const std::string& variant) {
  setup_.variant = variant;
  setup_.built_in_books = [&shelf = shelf_] { return shelf.all_built_in(); };
  setup_.words_in_book = std::bind_front(&Shelf::words_in_rules, &shelf_);
  setup_.scenes.push_back({"default"});
  std::vector<const Node*> sections{&keys_};
  if (scenario_ != nullptr) {
    for (const char* name : {"books", "add_books", "caster", "foe", "build", "variant", "compare"})
      sections.push_back(scenario_->section(name));
  }
  users_keys_ = UsersKeys(sections, shelf_);
  spell_out_grants();
  find_actors();
  stop_at_errors();
  load_books();
  stop_at_errors();
  note_compared_systems();
  read_top_level();
  for (std::size_t i = 0; i < setup_.actors.size(); ++i)
    read_actor(setup_.actors[i], actor_keys_[i]);
  stop_at_errors();
  hide_newcomers();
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
      } else if (key == "headline" && !users_keys_.has(key, true)) {
        texts_in(node);  // Only its type is checked here. Each study looks the names up.
      } else if (key == "party" && !users_keys_.has(key, true)) {
        check_party(node);
      } else if (key == "label" && !users_keys_.has(key, true)) {
        node.expect(Node::Type::text);
      } else if (const Item* table = table_with_key(setup_.loaded, key);
                 table != nullptr && node.type == Node::Type::table &&
                 !(is_newcomer(*table) && users_keys_.has(key, true))) {
        read_rows(*table, node);
      } else if (key == "place" || !is_fixed_key(key, false) ||
                 leads_to_users_input(setup_.loaded, true, key)) {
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
