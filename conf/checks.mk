# The long checks, and quick versions of those that need a build of their own. The Makefile includes this.
# docs/safety.md says what each proves.

.PHONY: faults soak team team-mutants judge sanitize fuzz quick-checks run-fuzzers

faults soak: all $(SHIMS) $(VENV)/ready
	FLR_THOROUGH=1 $(PYTEST) tests/test_$@.py $(PYTEST_FLAGS)

# ---- Packs. Each target runs tests again, with all content in packs. FLR_THOROUGH=1 works here too.

.PHONY: packs-test s3-test s3-bench
WEED ?= $(BUILD)/seaweedfs/bin/weed
STORAGE_TESTS := $(patsubst %,tests/test_%.py,packs backup_update retention purge faults soak)

packs-test: all $(SHIMS) $(VENV)/ready
	FLR_TEST_PACKS=folder $(PYTEST) tests $(PYTEST_FLAGS)

s3-test: all $(SHIMS) $(VENV)/ready $(WEED)
	FLR_TEST_PACKS=bucket FLR_TEST_WEED=$(abspath $(WEED)) $(PYTEST) $(STORAGE_TESTS) $(PYTEST_FLAGS)

s3-bench: $(WEED)
	FLR_TEST_WEED=$(abspath $(WEED)) $(MAKE) bench BENCH_FLAGS='--parts packs $(BENCH_FLAGS)'

$(WEED):
	@command -v micromamba >/dev/null || { echo 'SeaweedFS is installed with micromamba: put that on the PATH'; false; }
	micromamba create --yes --quiet --prefix $(abspath $(BUILD))/seaweedfs --channel conda-forge seaweedfs=4.18

# ---- Judges: a model of a team, and git. REPOSITORIES names clones to judge beside generated ones.

JUDGE = cd tests && FLR_BUILD=$(abspath $(BUILD)) $(abspath $(VENV))/bin/python -B -m
JUDGE_FLAGS ?= --seeds 40

team: all $(VENV)/ready
	$(JUDGE) team.play $(TEAM_FLAGS)

team-mutants: all $(VENV)/ready
	$(JUDGE) team.mutants $(abspath $(BUILD))/mutants

judge: all $(VENV)/ready
	$(JUDGE) judge.trees $(JUDGE_FLAGS) $(abspath $(REPOSITORIES))
	$(JUDGE) judge.merges $(JUDGE_FLAGS) $(abspath $(REPOSITORIES))
	$(JUDGE) judge.blame $(JUDGE_FLAGS) $(abspath $(REPOSITORIES))
	$(JUDGE) judge.finding $(JUDGE_FLAGS) $(abspath $(REPOSITORIES))
	$(JUDGE) judge.comments $(JUDGE_FLAGS) $(abspath $(REPOSITORIES))

# ---- Sanitizers. Each has a build of its own. A report from any process fails the run.

SANITIZE_address := -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
# Unlike GCC, Clang 16 does not define this macro by itself.
SANITIZE_thread := -fsanitize=thread -D__SANITIZE_THREAD__
SANITIZER_CXX_address := g++
SANITIZER_CXX_thread := clang++-16
SANITIZED_GOAL ?= test
# These two files build and install FLR themselves.
SANITIZED_TESTS := --ignore tests/test_install.py --ignore tests/test_make_run.py

sanitize:
	$(MAKE) sanitize/address
	$(MAKE) sanitize/thread

# UBSan needs the HTTP library's types from the start, so that library stays linked to flr.
sanitize/%: REPORTS = $(abspath $(BUILD))/$*/reports
sanitize/%: $(VENV)/ready | fuzz-packages
	@rm -rf $(REPORTS) && mkdir -p $(REPORTS)
	ASAN_OPTIONS=log_path=$(REPORTS)/address:verify_asan_link_order=0 \
	UBSAN_OPTIONS=log_path=$(REPORTS)/undefined:print_stacktrace=1 \
	TSAN_OPTIONS=log_path=$(REPORTS)/thread:atexit_sleep_ms=0:suppressions=$(abspath conf/tsan.txt) \
	$(MAKE) BUILD=$(BUILD)/$* VENV=$(VENV) NPM=$(NPM) WARNINGS= AFTER_LINK= \
		CXX=$(SANITIZER_CXX_$*) CXXFLAGS='-O1 -g1 $(SANITIZE_$*)' \
		PYTEST_FLAGS='$(SANITIZED_TESTS) $(PYTEST_FLAGS)' $(SANITIZED_GOAL); \
	status=$$?; ! grep -r -m 40 '' $(REPORTS) && exit $$status

# ---- Fuzzing. What a fuzzer finds is saved in build/fuzz, and becomes a test.

FUZZ_TARGETS := frames objects stream scanner requests
FUZZ_FLAGS ?= -max_total_time=300
FUZZ_GOALS ?= run-fuzzers

fuzz: | fuzz-packages
	$(MAKE) BUILD=$(BUILD)/fuzz VENV=$(VENV) NPM=$(NPM) WARNINGS= CXX=clang++-16 \
		CXXFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link $(SANITIZE_address)' $(FUZZ_GOALS)

$(BUILD)/test/fuzzer: $(call objects,tests/fuzz fcgi) $(BUILD)/obj/fcgi-files.o $(LIBRARIES)
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) -fsanitize=fuzzer $(filter-out %/main.o,$^) $(FCGI_LIBS) -o $@

run-fuzzers: $(addprefix run-fuzzer/,$(FUZZ_TARGETS))
run-fuzzer/%: $(BUILD)/test/fuzzer
	@/usr/bin/python3 -B tests/fuzz/seeds.py $* $(BUILD)/corpus/$*
	@FUZZ_TARGET=$* $< $(FUZZ_FLAGS) -max_len=4096 -timeout=10 -rss_limit_mb=1024 \
		-artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* 2>$(BUILD)/$*.log || \
		{ tail -n 60 $(BUILD)/$*.log; false; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"

# `make test` already samples the faults and soaks briefly.
quick-checks:
	$(MAKE) fuzz FUZZ_FLAGS='-seed=1 -runs=20000' FUZZ_GOALS='run-fuzzers unit-test'
	$(MAKE) sanitize/thread SANITIZED_GOAL=nymph-test
