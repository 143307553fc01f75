// leysim under mpirun, with every rank on this machine.
#ifdef LEYSIM_HAS_MPI

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

struct LocalRanks : Workspace {
  LocalRanks() { write("fight.toml", read_file(source_path("tests/acceptance/ley_line.toml"))); }

  /// In the script, `ranks N COMMAND` runs the command under mpirun.
  Outcome with_ranks(const std::string& script) const {
    return shell(R"(
      export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
      export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo
      export OMPI_MCA_oob_tcp_if_include=lo
      export ASAN_OPTIONS=detect_leaks=0 # Open MPI does not free its own tables.
      ranks() { mpirun --oversubscribe --bind-to none --timeout 100 -n "$@"; }
    )" + script);
  }
};

}  // namespace

TEST_CASE_METHOD(LocalRanks, "any number of ranks prints what one process does", "[mpi]") {
  const std::string job = GENERATE(
      "leysim run fight.toml --trials 50001 --format json",
      "leysim sweep fight.toml --vary rules.ley_lines.anchor_dc=18..21 --trials 3003 --format csv");
  const Outcome alone = shell(job);
  REQUIRE(alone.exit_code == 0);
  for (const std::string& command : {"ranks 1 " + job, "ranks 2 " + job, "ranks 5 " + job,
                                     "ranks 2 " + job + " --checkpoint saved"}) {
    const Outcome spread = with_ranks(command);
    CAPTURE(command, spread.err);
    CHECK(spread.exit_code == 0);
    CHECK(spread.out == alone.out);
  }
}

TEST_CASE_METHOD(LocalRanks, "a trial that fails on another rank is reported as if alone",
                 "[mpi]") {
  write("rare.rules", R"(book rare
state mark: 0..1 = 0
action tempt (full):
  if d1000 == 1: mark = 2
)");
  write("rare.toml", "books = ['./rare.rules']\nencounter.rounds = 1\ncaster.a.tactics = 'tempt'");
  const Outcome alone = shell("leysim run rare.toml");
  REQUIRE(alone.exit_code == 2);
  // With no trial after the one that fails, it falls to the last rank.
  const Outcome spread = with_ranks(R"(
    trial=$(leysim run rare.toml 2>&1 | grep -oE 'trial [0-9,]+' | head -1)
    ranks 2 leysim run rare.toml --trials "${trial//[^0-9]/}")");
  CHECK(spread.exit_code == 2);
  CHECK_THAT(spread.err, Catch::StartsWith(alone.err));
}

TEST_CASE_METHOD(LocalRanks, "a lost rank ends the job with an error and no total", "[mpi]") {
  const Outcome outcome = with_ranks(R"(
    ranks 2 bash -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK
                     exec leysim run fight.toml --trials 1e11 --checkpoint saved' &
    while [[ ! -e saved ]] && kill -0 $!; do sleep 0.05; done
    read -r second <rank1
    kill -KILL $second
    wait $!)");
  CHECK(outcome.exit_code == 137);
  CHECK_THAT(outcome.out, !Catch::Contains("aramil"));
}

TEST_CASE_METHOD(LocalRanks, "ranks that were given different commands are refused", "[mpi]") {
  const Outcome outcome =
      with_ranks("ranks 1 leysim run fight.toml : -n 1 leysim run fight.toml --seed 2");
  CHECK(outcome.exit_code == 2);
  CHECK_THAT(outcome.err, Catch::Contains("started differently"));
}

TEST_CASE("a plain run does not load MPI") {
  const Outcome outcome = Workspace().shell("LD_DEBUG=files leysim --version");
  CHECK_THAT(outcome.err, Catch::Contains("libc.so") && !Catch::Contains("libmpi"));
}

}  // namespace leysim::test

#endif
