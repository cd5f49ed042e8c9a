# make          build the programs into build/bin
# make run      build, then serve a local FLR with its dashboard
# make install  install under PREFIX (/usr/local) and DESTDIR; also install-client, uninstall, deb
# make windows  build flr.exe and its installer into build/windows; windows-test tests them under Wine
# make test     run the unit tests and the end-to-end tests
# make faults, soak, team, team-mutants, judge, sanitize or fuzz   the long checks
# make bench    measure FLR beside git, Git LFS, Subversion, Fossil, cgit and Tomcat
# make recall or precision   measure the flags on stale comments, in the clones REPOSITORIES
# make lint     check format and run the linters; `make format` fixes the format
# Each target installs the Debian packages that it lacks.

VERSION := 0.2.0
BUILD ?= build
PORT ?= 4004
WEB_PORT ?= 8080
RUN_DIR ?= .run

MAKEFLAGS += --jobs=$(shell nproc) --no-builtin-rules
# Clang builds FLR a fifth sooner than GCC, and unoptimized code in half the time. CXX=g++ works too.
ifeq ($(origin CXX),default)
CXX := clang++-16
endif
CXXFLAGS ?= -O2
# It comes with binutils, and links in a fraction of the default linker's time.
LDFLAGS ?= -fuse-ld=gold
# Designated initializers that leave members at their defaults are how calls are written here.
WARNINGS := -Wall -Wextra -Werror -Wno-missing-field-initializers
LANGUAGE := -std=c++20 -I. -pthread -DFLR_VERSION='"$(VERSION)"'
# The code in these folders only passes calls on or waits for others, so it is not worth optimizing.
UNOPTIMIZED := $(addsuffix /%,flr-client/app flr-client/commands flr-client/operations flr-client/terminal \
	flr-server/backup flr-server/commands flr-server/events flr-server/previews flr-server/reviews \
	fcgi/api tests/unit)
speed_of = $(if $(filter $(UNOPTIMIZED),$(1)),plain,fast)
OPTIONS.fast = $(CXXFLAGS)
OPTIONS.plain = $(patsubst -O2,-O0,$(CXXFLAGS))
# Debian's cpp-httplib was built with these, and they change its classes.
HTTP_DEFINES := $(patsubst %,-DCPPHTTPLIB_%_SUPPORT,OPENSSL ZLIB BROTLI)
COMPILE = $(CXX) $(LANGUAGE) $(HTTP_DEFINES) $(WARNINGS) -MMD -MP

sources = $(sort $(shell find $(1) -name '*.cpp' -not -path '*/modules/*' 2>/dev/null))
# Most of the time to compile a small file goes into the templates that every file uses, so a few
# files of one folder are compiled together. docs/performance.md has the times. GROUP_BYTES=1 shows
# whether each file includes all that it needs.
GROUP_BYTES ?= 48000
grouped = $(patsubst %,$(BUILD)/obj/%.o,$(sort $(shell conf/group-sources.sh $(GROUP_BYTES) $(1))))
members = $(patsubst %,$(dir $(1))%.cpp,$(subst +, ,$(notdir $(1))))
objects = $(call grouped,$(call sources,$(1)))

# libnymph.a also holds the network part of lib/os, so that it can be linked without the rest of FLR.
NETWORK_SOURCES := lib/os/socket.cpp $(addprefix lib/os/posix/,authorities.cpp socket.cpp poller.cpp server_process.cpp)
NYMPH_SOURCES := $(wildcard lib/nymph/*.cpp) $(NETWORK_SOURCES)
NYMPH_OBJECTS := $(call grouped,$(NYMPH_SOURCES))
LIB_OBJECTS := $(call grouped,$(filter-out $(NYMPH_SOURCES) lib/nymph/% lib/os/windows/%,$(call sources,lib)))
LIBRARIES := $(BUILD)/libflr.a $(BUILD)/libnymph.a
NYMPH_LIBS := -lssl -lcrypto
FLR_LIBS := -lsqlite3 -lzstd -lfmt -lutf8proc -luchardet -lre2 $(NYMPH_LIBS)
FCGI_LIBS := $(FLR_LIBS) -lfcgi -luriparser -larchive -lcmark-gfm-extensions -lcmark-gfm -lgumbo -lsodium
PROGRAMS := $(addprefix $(BUILD)/bin/,flr flr-server flr-fcgi nymph-echo)
BENCH_PROGRAMS := $(addprefix $(BUILD)/test/,scan bare_echo bare_fcgi)
VENV := $(BUILD)/venv
PYTEST = FLR_BUILD=$(abspath $(BUILD)) $(VENV)/bin/pytest --numprocesses=4

.PHONY: all client run test unit-test nymph-test bench lint format clean
.DELETE_ON_ERROR:
all: $(PROGRAMS) $(BUILD)/modules/licences.txt
client: $(BUILD)/bin/flr

# ---- Packages

PACKAGE_TARGETS := $(addsuffix -packages,client build deb test lint fuzz bench accuracy windows wine)
.PHONY: $(PACKAGE_TARGETS)
build-packages: client-packages
deb-packages: build-packages
test-packages: deb-packages
windows-packages: client-packages
lint-packages fuzz-packages bench-packages accuracy-packages wine-packages: test-packages
$(PACKAGE_TARGETS): %-packages:
	@conf/install-packages.sh conf/packages/$*.txt

$(VENV)/ready: conf/packages/python.txt | test-packages
	/usr/bin/python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

include conf/modules.mk


$(BUILD)/axe/ready: conf/packages/axe.txt
$(BUILD)/node/ready: conf/packages/npm.txt | lint-packages
$(BUILD)/axe/ready $(BUILD)/node/ready: | npm
	npm install --silent --no-audit --no-fund --prefix $(@D) $$(cat $^)
	@touch $@

# ---- Programs

# A new version is a new option for the compiler, so everything is built again.
$(BUILD)/obj/version-$(VERSION):
	@mkdir -p $(@D)
	@touch $@

ifneq ($(findstring clang,$(CXX)),)
# An update of a system package gives its headers new dates, which Clang would take for a change.
COMPILE += -fpch-validate-input-files-content
PRECOMPILE := -fpch-instantiate-templates
# Inlining only small functions saves a sixth of the time to compile.
INLINING := -mllvm -inline-threshold=75
endif
# These folders have the loops that run for each byte, so they keep the usual inlining.
$(patsubst %,$(BUILD)/obj/lib/%/%.o,base comments content nymph): INLINING :=

# A precompiled header serves only the options that it was made with.
precompiled = $(BUILD)/obj/$(1)/precompiled.h
.PRECIOUS: $(call precompiled,%).gch
# Clang refuses it once a system header has changed. An installed header is older than its
# installation, so the dates that count are those of dpkg's lists of files.
HEADER_PACKAGES := $(wildcard $(patsubst %,/var/lib/dpkg/info/%:*.list,libc6-dev linux-libc-dev libstdc++-*-dev libfmt-dev))
$(foreach speed,fast plain,$(call precompiled,$(speed)).gch): $(subst :,\:,$(HEADER_PACKAGES))
$(call precompiled,%).gch: lib/base/precompiled.h $(BUILD)/obj/version-$(VERSION) | client-packages
	@mkdir -p $(@D)
	@cp $< $(basename $@)
	@$(COMPILE) $(OPTIONS.$*) $(PRECOMPILE) -x c++-header $(basename $@) -o $@

.SECONDEXPANSION:
$(BUILD)/obj/%.o: $$(call members,$$*) $$(call precompiled,$$(call speed_of,$$*)).gch
	@mkdir -p $(@D)
	@echo "compile $*"
	@printf '#include "%s"\n' $(call members,$*) | $(COMPILE) $(OPTIONS.$(call speed_of,$*)) $(INLINING) \
		-include $(call precompiled,$(call speed_of,$*)) -x c++ -c - -o $@

# Files that a program carries inside itself, so that it runs from any folder.
web_files = $(wildcard $(addprefix $(1)/,templates/*.html templates/parts/* styles/* scripts/* static/*))
$(BUILD)/obj/fcgi-files.o: $(call web_files,lib/web) $(call web_files,fcgi) $(SHARED_MODULES) $(DASHBOARD_MODULES)
CLIENT_FILES := $(SHARED_MODULES) $(wildcard conf/rules/*) $(call web_files,lib/web) $(call web_files,flr-client/app)
$(BUILD)/obj/client-files.o: $(CLIENT_FILES)
$(BUILD)/obj/unit-files.o: $(wildcard conf/rules/*)
$(BUILD)/obj/server-files.o $(BUILD)/obj/unit-files.o: conf/config.ini conf/lighttpd.conf conf/lighttpd-https.conf \
	conf/thumbnail.sh
$(BUILD)/obj/%-files.o: conf/embed-files.sh | client-packages
	@mkdir -p $(@D)
	@conf/embed-files.sh $(BUILD) $(filter-out $<,$^) | $(CXX) $(LANGUAGE) -x c++ -c - -o $@

$(BUILD)/libnymph.a: $(NYMPH_OBJECTS)
$(BUILD)/libflr.a: $(LIB_OBJECTS)
$(LIBRARIES):
	@rm -f $@
	@$(AR) rcs $@ $^

$(call objects,flr-server fcgi): | build-packages
$(BUILD)/bin/flr: $(call objects,flr-client) $(BUILD)/obj/client-files.o $(LIBRARIES)
$(BUILD)/bin/flr-server: $(call objects,flr-server) $(BUILD)/obj/server-files.o $(LIBRARIES)
$(BUILD)/bin/flr-fcgi: $(call objects,fcgi) $(BUILD)/obj/fcgi-files.o $(LIBRARIES)
$(BUILD)/bin/nymph-echo: $(call objects,lib/nymph/example) $(BUILD)/libnymph.a
$(BUILD)/test/unit: $(call objects,tests/unit) $(BUILD)/obj/unit-files.o $(filter-out %/main.o,$(call objects,flr-server flr-client)) \
	$(LIBRARIES)
$(BUILD)/test/nymph: $(patsubst %.cpp,$(BUILD)/obj/%.o,tests/unit/nymph_server_test.cpp) $(BUILD)/libnymph.a
$(BENCH_PROGRAMS): $(BUILD)/test/%: $(BUILD)/obj/tests/bench/%.o
$(BUILD)/test/scan: $(LIBRARIES)
$(BUILD)/test/scan: LIBS = $(FLR_LIBS)
# Only `flr ui` loads the HTTP library. flr-client/app/http/server.cpp says why.
$(BUILD)/bin/flr: LIBS = $(FLR_LIBS) -lcpp-httplib -Wl,-z,lazy
$(BUILD)/bin/flr: AFTER_LINK = patchelf --remove-needed $$(patchelf --print-needed $@ | grep httplib) $@
$(BUILD)/bin/flr-server: LIBS = $(FLR_LIBS) -linih -lsodium -lmosquitto -lcurl -lldap -llber -lexpat -lz
$(BUILD)/bin/flr-fcgi: LIBS = $(FCGI_LIBS)
$(BUILD)/bin/nymph-echo: LIBS = $(NYMPH_LIBS)
$(BUILD)/test/bare_fcgi: LIBS = -lfcgi
$(BUILD)/test/unit: LIBS = $(FLR_LIBS) -linih -lsodium -lmosquitto -lcurl -lldap -llber -lexpat -lz -lcpp-httplib -lgtest -lgtest_main
$(BUILD)/test/nymph: LIBS = $(FLR_LIBS) -lgtest -lgtest_main
# Of an inline function's copies the linker keeps the first, so all optimized code goes first.
PLAIN_INPUTS = $(filter $(addprefix $(BUILD)/obj/,$(UNOPTIMIZED)),$^)
FAST_INPUTS = $(filter-out $(PLAIN_INPUTS) %.a,$^) \
	-Wl,--whole-archive $(filter %.a,$^) -Wl,--no-whole-archive
$(PROGRAMS) $(BENCH_PROGRAMS) $(BUILD)/test/unit $(BUILD)/test/nymph:
	@mkdir -p $(@D)
	@echo "link $@"
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -pthread $(FAST_INPUTS) $(PLAIN_INPUTS) -Wl,--as-needed $(LIBS) -o $@
	@$(AFTER_LINK)

run: $(addprefix $(BUILD)/bin/,flr flr-server flr-fcgi)
	@exec conf/run-local.sh $(BUILD)/bin $(RUN_DIR) $(PORT) $(WEB_PORT)

include conf/install.mk

# ---- Tests

$(call objects,tests/unit) $(BUILD)/obj/tests/unit/nymph_server_test.o: | test-packages
$(BUILD)/obj/tests/bench/bare_fcgi.o: | build-packages

# Libraries that tests preload into a program, to change how its disk behaves.
SHIMS := $(patsubst tests/shims/%.cpp,$(BUILD)/test/%.so,$(call sources,tests/shims))
$(BUILD)/test/%.so: tests/shims/%.cpp | build-packages
	@mkdir -p $(@D)
	@$(CXX) $(LANGUAGE) $(WARNINGS) -O1 -shared -fPIC $< -o $@

unit-test nymph-test: %-test: $(BUILD)/test/%
	$< --gtest_brief=1

include conf/released.mk

test: all unit-test $(SHIMS) $(VENV)/ready $(BUILD)/axe/ready released-client
	$(PYTEST) tests $(PYTEST_FLAGS)

include conf/checks.mk
include conf/accuracy.mk
include conf/windows/windows.mk

bench: all $(BENCH_PROGRAMS) $(SHIMS) $(VENV)/ready | bench-packages
	PYTHONPATH=tests FLR_BUILD=$(abspath $(BUILD)) $(VENV)/bin/python -B tests/bench/main.py \
		$(BUILD)/bench $(BENCH_FLAGS)

# ---- Lint

CODE_FOLDERS := $(wildcard lib flr-server flr-client fcgi tests conf)
CXX_FILES = $(shell find $(CODE_FOLDERS) -name '*.cpp' -o -name '*.h')
# clang-tidy spends most of its time in system headers, so it reads each part as one file.
# The slowest come first.
TIDY_PARTS := $(wildcard flr-client flr-server fcgi tests/unit lib/* tests/fuzz tests/shims/*.cpp tests/bench/*.cpp \
	fcgi/modules/*.cpp)
WINDOWS_TIDY_PARTS := lib/os/windows $(wildcard conf/windows/*.cpp tests/windows/*.cpp)
TIDY_TARGETS := $(addprefix tidy/,$(TIDY_PARTS) $(WINDOWS_TIDY_PARTS))
tidy_sources = $(or $(filter %.cpp,$(1)),$(filter-out $(if $(filter lib/os,$(1)),lib/os/windows/%),$(call sources,$(1))))
$(addprefix tidy/,$(WINDOWS_TIDY_PARTS)): TIDY_SYSTEM = $(WINDOWS_FOR_CLANG)
$(addprefix tidy/,$(WINDOWS_TIDY_PARTS)): | windows-packages

.PHONY: $(TIDY_TARGETS)
$(TIDY_TARGETS): tidy/%: | lint-packages
	@mkdir -p $(BUILD)/tidy/$*
	@printf '#include "%s"\n' $(call tidy_sources,$*) >$(BUILD)/tidy/$*/joined.cpp
	@echo "clang-tidy $*"
	@clang-tidy-16 --quiet --config-file=.clang-tidy $(BUILD)/tidy/$*/joined.cpp -- \
		$(LANGUAGE) $(TIDY_SYSTEM) $(WARNINGS) -fno-caret-diagnostics

NODE_TOOLS := $(BUILD)/node/node_modules/.bin
WEB_SCRIPTS := $(wildcard lib/web/scripts/*.js fcgi/scripts/*.js)
APP_SCRIPTS := $(wildcard lib/web/scripts/*.js flr-client/app/scripts/*.js)
MODULE_SCRIPTS := $(shell find lib/web/modules fcgi/modules -name '*.js')
CHECK_TYPES = $(NODE_TOOLS)/tsc --noEmit --strict --checkJs --allowJs --target es2022 --module es2022
# The modules' libraries and their types lie in the build's folder, where tsc would not look.
$(NPM)/tsconfig.json: conf/modules-tsconfig.json $(NPM)/ready
	@sed 's|@SOURCE@|$(CURDIR)|' $< >$@

.PHONY: lint-scripts
lint: $(TIDY_TARGETS) lint-scripts
lint-scripts: $(VENV)/ready $(BUILD)/node/ready $(NPM)/tsconfig.json | lint-packages
	@clang-format-16 --dry-run --Werror $(CXX_FILES)
	$(VENV)/bin/ruff check --no-cache --config tests/ruff.toml conf/converters
	$(VENV)/bin/ruff format --no-cache --config tests/ruff.toml --check conf/converters
	$(VENV)/bin/mypy --strict --ignore-missing-imports --cache-dir=/dev/null conf/converters
	$(VENV)/bin/ruff check --no-cache tests
	$(VENV)/bin/ruff format --no-cache --check tests
	NODE_PATH=$(abspath $(BUILD))/node/node_modules $(NODE_TOOLS)/eslint --config conf/eslint.cjs \
		$(sort $(WEB_SCRIPTS) $(APP_SCRIPTS) $(MODULE_SCRIPTS))
	$(CHECK_TYPES) $(WEB_SCRIPTS)
	$(CHECK_TYPES) $(APP_SCRIPTS)
	$(NODE_TOOLS)/tsc --project $(NPM)/tsconfig.json
	shellcheck .ci/run conf/*.sh conf/windows/*.sh conf/debian/*.postinst conf/debian/*.prerm

format: $(VENV)/ready | lint-packages
	@clang-format-16 -i $(CXX_FILES)
	@$(VENV)/bin/ruff check --no-cache --quiet --select I --fix tests
	@$(VENV)/bin/ruff format --no-cache --quiet tests

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
