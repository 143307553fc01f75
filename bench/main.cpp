// The benchmarks. Run from the top of the project, as scripts/bench does. With --check-baselines
// it only checks that the hand-written models still play the shipped scenarios.
#include <fmt/format.h>

#include <memory>

#include "analysis/studies/sweep.h"
#include "bench/ratios.h"
#include "bench/rivals.h"
#include "sim/batch/kernels.h"

namespace leysim::bench {
namespace {

using Goal = Ratio::Goal;
using Model = std::function<Distributions(std::uint64_t)>;
using Settings = std::vector<std::string>;

constexpr std::uint64_t timed_trials = 1 << 18;
constexpr std::uint64_t default_trials = 1'000'000;

struct Subject {
  std::string name;
  std::string path;
  Settings settings;
  Model by_hand;
  double avx512_target = 0, avx2_target = 0;

  rules::Scenario scenario(Settings more = {}) const {
    more.insert(more.begin(), settings.begin(), settings.end());
    return load(path, more);
  }
};

const Subject ley_line{
    "ley line", "scenarios/ley_line.toml", {"encounter.rounds=20"}, ley_line_with_boost_random, 5,
    3};
const Subject week{"week",
                   "scenarios/week.toml",
                   {R"(books=["serpents"])",
                    R"(caster.aramil.tactics="cast fireball with invest(1)\ncast magic_missile")"},
                   week_with_boost_random,
                   3,
                   2};
const Subject duel{"duel", "scenarios/duel.toml", {}, duel_with_boost_random, 3, 2};
const Subject party{"party fight", "scenarios/party_fight.toml"};
/// Fighters against as many orcs, who all last to the end.
rules::Scenario melee(int each_side, int rounds) {
  constexpr std::string_view fighter = "hp = 10000\ndamage = \"1d8\"\ntargeting = \"at_random\"\n";
  std::string text = fmt::format("[encounter]\nrounds = {}\n[foe.orc]\ncount = {}\n{}", rounds,
                                 each_side, fighter);
  for (int i = 0; i < each_side; ++i) {
    text += fmt::format("[caster.hero{}]\ntactics = \"attack\"\n{}", i, fighter);
  }
  return {rules::make_source("melee", text), nullptr};
}

bool baselines_agree() {
  const Model numpy = [](std::uint64_t trials) {
    return ley_line_with_numpy(trials).distributions;
  };
  const std::vector<std::tuple<const Subject&, std::string, Model>> rivals{
      {ley_line, "Boost.Random", ley_line.by_hand},
      {ley_line, "tuned scalar", ley_line_tuned},
      {ley_line, "NumPy", numpy},
      {week, "Boost.Random", week.by_hand},
      {duel, "Boost.Random", duel.by_hand}};
  bool agree = true;
  for (const auto& [subject, name, model] : rivals) {
    for (const std::string& problem : find_disagreements(Workload(subject.scenario()), model)) {
      fmt::print(stderr, "{}, by hand with {}: {}\n", subject.name, name, problem);
      agree = false;
    }
  }
  return agree;
}

class Suite {
 public:
  Suite() {
    for (const Subject* subject : {&ley_line, &week, &duel}) against_boost_random(*subject);
    against_other_rivals();
    growth();
    for (const Subject* subject : {&ley_line, &week, &duel, &party}) compiling(*subject);
    sweeping();
  }

  const std::vector<Ratio>& ratios() const { return ratios_; }

 private:
  /// Times `work`, which stands for that many trials. Returns the name.
  static std::string add(const std::string& name, std::uint64_t trials,
                         const std::function<void()>& work, bool by_wall_clock = false) {
    auto* const timed = benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
      while (state.KeepRunning()) work();
      state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(trials));
    });
    by_wall_clock ? timed->UseRealTime() : timed->MeasureProcessCPUTime();
    return name;
  }

  static std::string add_leysim(const std::string& name, const rules::Scenario& scenario,
                                std::uint64_t trials = timed_trials, std::string_view target = {}) {
    const auto workload = std::make_shared<Workload>(scenario, target);
    return add(name, trials, [=] { workload->play(trials); });
  }

  static std::string add_model(const std::string& name, const Model& model) {
    return add(name, timed_trials, [=] { model(timed_trials); });
  }

  static std::string best(const Subject& subject) {
    return subject.name + ", leysim " + sim::batch::vector_targets().front();
  }

  void against_boost_random(const Subject& subject) {
    const std::string by_hand = add_model(subject.name + ", Boost.Random", subject.by_hand);
    for (const std::string& target : sim::batch::vector_targets()) {
      const double goal = target == "AVX3"   ? subject.avx512_target
                          : target == "AVX2" ? subject.avx2_target
                                             : 0;
      const std::string name = subject.name + ", leysim " + target;
      if (goal == 0 && name != best(subject)) continue;
      ratios_.push_back({fmt::format("{}, {}: speed over Boost.Random", subject.name, target),
                         by_hand, add_leysim(name, subject.scenario(), timed_trials, target),
                         goal == 0 ? Goal::none : Goal::at_least, goal});
    }
  }

  void against_other_rivals() {
    const std::string numpy = "ley line, NumPy";
    benchmark::RegisterBenchmark(numpy.c_str(), [](benchmark::State& state) {
      while (state.KeepRunning()) {
        state.SetIterationTime(ley_line_with_numpy(timed_trials).cpu_seconds);
      }
      state.SetItemsProcessed(state.iterations() * std::int64_t{timed_trials});
    })->UseManualTime();
    ratios_.push_back({"ley line: speed over NumPy", numpy, best(ley_line)});
    ratios_.push_back({"ley line: speed over tuned scalar C++",
                       add_model("ley line, tuned scalar", ley_line_tuned), best(ley_line)});
  }

  void growth() {
    const auto workload = std::make_shared<Workload>(ley_line.scenario());
    const auto on = [&](int threads) {
      return add(
          fmt::format("ley line, wall clock, {} threads", threads), default_trials,
          [=] { workload->play(default_trials, threads); }, true);
    };
    ratios_.push_back({"two threads: speed over one", on(1), on(2), Goal::at_least, 1.8});

    const std::string add_ons =
        R"(books=["slots", "ley_lines", "nexuses", "faerzress", "earth_nodes"])";
    ratios_.push_back({"every add-on loaded: cost",
                       add_leysim("ley line, every add-on", ley_line.scenario({add_ons})),
                       best(ley_line), Goal::at_most, 1.05});

    // Hit points that last, so that the longer run is not the cheaper for its dead.
    const auto for_days = [](int days) {
      return add_leysim(fmt::format("week, {} days", days),
                        week.scenario({fmt::format("days={}", days), "caster.aramil.hp=10000"}),
                        timed_trials / 8);
    };
    ratios_.push_back({"ten times the days: cost", for_days(70), for_days(7), Goal::at_most, 11});

    const auto add_melee = [](int each_side, int rounds) {
      return add_leysim(fmt::format("melee, {} a side, {} rounds", each_side, rounds),
                        melee(each_side, rounds), timed_trials / 16);
    };
    const std::string small = add_melee(2, 10);
    ratios_.push_back({"ten times the rounds: cost", add_melee(2, 100), small, Goal::at_most, 11});
    ratios_.push_back({"ten times the actors: cost", add_melee(20, 10), small, Goal::at_most, 100});
    add_leysim(best(party), party.scenario(), timed_trials / 16);
  }

  /// Reading the books and compiling every variant, against playing them all on one thread.
  void compiling(const Subject& subject) {
    const auto compile = [&subject] { return load(subject.path).compile_all(); };
    const auto play = [variants = compile()] {
      analysis::evaluate(variants, {.trials = timed_trials, .threads = 1});
    };
    ratios_.push_back({subject.name + ": compiling over a million trials",
                       add(subject.name + " as shipped, compiling", default_trials, compile),
                       add(subject.name + " as shipped, playing", timed_trials, play),
                       Goal::at_most, 1});
  }

  void sweeping() {
    constexpr std::uint64_t point_trials = 100'000;
    constexpr std::uint64_t all_trials = point_trials * 20 * 20;
    const auto sweep = [] {
      const analysis::SweepPlan plan{
          .vary = {analysis::typed_in("--vary", "rules.ley_lines.anchor_dc=11..30"),
                   analysis::typed_in("--vary", "caster.aramil.skills.spellcraft=5..24")}};
      analysis::sweep(ley_line.scenario(), plan, {.trials = point_trials});
    };
    const auto run = [] { analysis::evaluate(ley_line.scenario(), {.trials = all_trials}); };
    ratios_.push_back({"a 20 by 20 sweep over one run of as many trials",
                       add("ley line, all variants, sweep", all_trials, sweep),
                       add("ley line, all variants, one run", all_trials, run), Goal::at_most,
                       1.5});
  }

  std::vector<Ratio> ratios_;
};

int run(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const bool only_check = argc == 2 && argv[1] == std::string_view("--check-baselines");
  if (!only_check && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  if (!baselines_agree()) return 1;
  if (only_check) return 0;
  RatioReporter reporter(Suite().ratios());
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
}

}  // namespace
}  // namespace leysim::bench

int main(int argc, char** argv) {
  try {
    return leysim::bench::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
