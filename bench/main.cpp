// The benchmarks. Run from the top of the project, as scripts/bench does. With --check-baselines
// it only checks that the hand-written models still play their scenarios. --release=PATH
// names a build of release 0.1.0 to time against.
#include <fmt/format.h>

#include <functional>
#include <memory>

#include "analysis/studies/sweep.h"
#include "bench/programs.h"
#include "bench/ratios.h"
#include "bench/rivals.h"
#include "bench/subjects.h"
#include "sim/batch/kernels.h"

namespace leysim::bench {
namespace {

using Bound = Ratio::Bound;

constexpr std::uint64_t timed_trials = 1 << 18;
constexpr std::uint64_t default_trials = 1'000'000;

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

/// Wizards on a ley line, each at a skill of their own, against one foe.
rules::Scenario wizards(int count) {
  std::string text =
      "books = [\"slots\", \"ley_lines\"]\nplace.ley_line = true\nfoe.giant.hp = 5000\n";
  for (int i = 0; i < count; ++i) {
    text += fmt::format(
        "[caster.wizard{}]\ntemplate = \"wizard\"\nlevel = 7\nskills.spellcraft = {}\n"
        "tactics = \"anchor_line if not anchored\\ncast fireball with line_boost\\ncast "
        "magic_missile\"\n",
        i, i);
  }
  return {rules::make_source("wizards", text), nullptr};
}

bool baselines_agree() {
  std::vector<std::pair<const Subject*, Model>> rivals{
      {&ley_line, ley_line_with_numpy}, {&ley_line, builds_of("ley_line_tuned").front()}};
  for (const Subject* subject : subjects)
    rivals.emplace_back(subject, builds_of(subject->model).front());
  bool agree = true;
  for (const auto& [subject, model] : rivals) {
    for (const std::string& problem :
         find_disagreements(Workload(subject->scenario()), model, subject->trials)) {
      fmt::print(stderr, "{}, against {}: {}\n", subject->name, model, problem);
      agree = false;
    }
  }
  return agree;
}

class Suite {
 public:
  /// `release` is the path of release 0.1.0's program, or empty.
  explicit Suite(const std::string& release) {
    for (const Subject* subject : subjects) against_boost_random(*subject);
    against_other_rivals();
    if (!release.empty()) against_release(release);
    compiling_many_actors();
    growth();
    for (const Subject* subject : {&ley_line, &week, &duel, &party}) compiling(*subject);
    sweeping();
    auditing();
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

  /// Times work by the seconds that it reports.
  static benchmark::internal::Benchmark* add_reported(const std::string& name, std::uint64_t trials,
                                                      const std::function<double()>& work) {
    return benchmark::RegisterBenchmark(
               name.c_str(),
               [=](benchmark::State& state) {
                 while (state.KeepRunning()) state.SetIterationTime(work());
                 state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(trials));
               })
        ->UseManualTime()
        ->Iterations(1);
  }

  /// The builds share a name, under which the best time of any is kept.
  static std::string add_model(const std::string& name, const std::vector<Model>& builds,
                               std::uint64_t trials) {
    for (const Model& model : builds) {
      add_reported(name, trials, [=] { return play(model, trials).cpu_seconds; });
    }
    return name;
  }

  static std::string best(const Subject& subject) {
    return subject.name + ", leysim " + sim::batch::vector_targets().front();
  }

  void against_boost_random(const Subject& subject) {
    const std::string by_hand =
        add_model(subject.name + ", Boost.Random", builds_of(subject.model), subject.trials);
    for (const std::string& target : sim::batch::vector_targets()) {
      const double least = target == "AVX3"   ? subject.avx512_target
                           : target == "AVX2" ? subject.avx2_target
                                              : 0;
      const std::string name = subject.name + ", leysim " + target;
      if (least == 0 && name != best(subject) && target != "SSE4") continue;
      ratios_.push_back({fmt::format("{}, {}: speed over Boost.Random", subject.name, target),
                         by_hand, add_leysim(name, subject.scenario(), subject.trials, target),
                         least == 0 ? Bound::none : Bound::at_least, least, subject.goal});
    }
  }

  void against_other_rivals() {
    ratios_.push_back({"ley line: speed over NumPy",
                       add_model("ley line, NumPy", {ley_line_with_numpy}, timed_trials),
                       best(ley_line)});
    ratios_.push_back(
        {"ley line: speed over tuned scalar C++",
         add_model("ley line, tuned scalar", builds_of("ley_line_tuned"), timed_trials),
         best(ley_line)});
  }

  /// Whole commands on that release's own files. With two trials, nearly all of one is compiling.
  void against_release(const std::string& release) {
    const auto compare = [&](const std::string& title, const std::string& command, double least,
                             double goal, bool is_long = false) {
      const auto add_program = [&](const std::string& name, const std::string& program) {
        const std::string line = fmt::format("{} {} --threads 1 --quiet", program, command);
        auto* const timed = add_reported(name, 1, [=] { return run_program(line).cpu_seconds; });
        if (is_long) timed->Repetitions(3);
        return name;
      };
      ratios_.push_back(
          {title + ": speed over 0.1.0", add_program(title + ", 0.1.0", "'" + release + "'"),
           add_program(title + ", now", built("leysim")), Bound::at_least, least, goal});
    };
    const std::string files = "tests/release/0.1.0/";
    compare("compiling the party's day", "run " + files + "table/day_0_1_0.toml --trials 2", 4, 12);
    compare("compiling the ley line", "run " + files + "scenarios/ley_line.toml --trials 2", 1, 0);
    compare(
        "sweeping 20 levels",
        "sweep " + files + "table/levels_0_1_0.toml --vary caster.ilsa.level=1..20 --trials 2000",
        8, 30, true);
  }

  /// From reading the books to code that is ready to play.
  void compiling_many_actors() {
    const auto compare = [&](const std::string& kind,
                             const std::function<rules::Scenario(int)>& scaled) {
      const auto add_size = [&](const std::string& size, int scale) {
        return add(fmt::format("compiling {} {}", size, kind), 1,
                   [=] { const Workload ready(scaled(scale)); });
      };
      ratios_.push_back({"compiling ten times the " + kind + ": cost", add_size("many", 10),
                         add_size("few", 1), Bound::at_most, 15, 10});
    };
    compare("actors in groups", [](int scale) {
      return small_melee.scenario({fmt::format("foe.guard.count={}", 4 * scale - 1),
                                   fmt::format("foe.orc.count={}", 6 * scale)});
    });
    compare("distinct casters", [](int scale) { return wizards(4 * scale); });
  }

  void growth() {
    const auto workload = std::make_shared<Workload>(ley_line.scenario());
    const auto on = [&](int threads) {
      return add(
          fmt::format("ley line, wall clock, {} threads", threads), default_trials,
          [=] { workload->play(default_trials, threads); }, true);
    };
    ratios_.push_back({"two threads: speed over one", on(1), on(2), Bound::at_least, 1.8});

    const std::string add_ons =
        R"(books=["slots", "ley_lines", "nexuses", "faerzress", "earth_nodes"])";
    ratios_.push_back({"every add-on loaded: cost",
                       add_leysim("ley line, every add-on", ley_line.scenario({add_ons})),
                       best(ley_line), Bound::at_most, 1.05});

    // Hit points that last, so that the longer run is not the cheaper for its dead.
    const auto for_days = [](int days) {
      return add_leysim(fmt::format("week, {} days", days),
                        week.scenario({fmt::format("days={}", days), "caster.aramil.hp=10000"}),
                        timed_trials / 8);
    };
    ratios_.push_back({"ten times the days: cost", for_days(70), for_days(7), Bound::at_most, 11});

    const auto add_melee = [](int each_side, int rounds) {
      return add_leysim(fmt::format("melee, {} a side, {} rounds", each_side, rounds),
                        melee(each_side, rounds), timed_trials / 16);
    };
    const std::string small = add_melee(2, 10);
    ratios_.push_back({"ten times the rounds: cost", add_melee(2, 100), small, Bound::at_most, 11});
    ratios_.push_back(
        {"ten times the actors: cost", add_melee(20, 10), small, Bound::at_most, 100});
  }

  /// Reading the books and compiling every variant, against playing them all on one thread.
  void compiling(const Subject& subject) {
    const auto compile = [&subject] { return load(subject.path).compile_all(); };
    const auto play_all = [variants = compile(), &subject] {
      analysis::evaluate(variants, {.trials = subject.trials, .threads = 1});
    };
    ratios_.push_back({subject.name + ": compiling over a million trials",
                       add(subject.name + " as shipped, compiling", default_trials, compile),
                       add(subject.name + " as shipped, playing", subject.trials, play_all),
                       Bound::at_most, 1});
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
                       add("ley line, all variants, one run", all_trials, run), Bound::at_most,
                       1.5});
  }

  /// Whole commands on every core, as users run them.
  void auditing() {
    const auto add_command = [](const std::string& name, const std::string& command) {
      const std::string line = fmt::format("{} {} --format json --quiet", built("leysim"), command);
      add_reported(name, 1, [=] { return run_program(line).cpu_seconds; })->Repetitions(1);
      return name;
    };
    ratios_.push_back(
        {"an audit over 100,000 trials of the party's day: cost",
         add_command("audit of a house rule", "audit scenarios/house_rules/kinder_lines.rules"),
         add_command("audit's yardstick", "run scenarios/party_day.toml --trials 1e5")});
  }

  std::vector<Ratio> ratios_;
};

int run(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  constexpr std::string_view release_flag = "--release=";
  const std::string_view flag = argc == 2 ? argv[1] : "";
  const bool only_check = flag == "--check-baselines";
  const bool has_release = flag.starts_with(release_flag);
  if (!only_check && !has_release && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  if (!baselines_agree()) return 1;
  if (only_check) return 0;
  RatioReporter reporter(
      Suite(has_release ? std::string(flag.substr(release_flag.size())) : "").ratios());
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
