# The browser's modules: viewers, live pages and uploads. The Makefile includes this.
#
# Each file directly in a folder modules/ is bundled with the libraries that it imports, and
# compressed. The programs carry the results inside themselves, and serve them as they are.

NPM := $(BUILD)/npm
MODULES := $(BUILD)/modules
bundles_of = $(patsubst $(1)/modules/%,$(MODULES)/%.gz,$(wildcard $(1)/modules/*.js))
SHARED_MODULES := $(call bundles_of,lib/web) $(MODULES)/magick.wasm.gz
DASHBOARD_MODULES := $(call bundles_of,fcgi) $(MODULES)/chunker.wasm.gz

# An npm that is there already may be another than Debian's, which would conflict with it.
.PHONY: npm
npm: client-packages
	@command -v npm >/dev/null || conf/install-packages.sh conf/packages/node.txt

# The lock file has the hash of each package, since their code goes into the programs.
$(NPM)/ready: $(wildcard conf/packages/modules/*.json) | npm
	@mkdir -p $(@D)
	@cp $^ $(@D)
	npm ci --silent --no-audit --no-fund --ignore-scripts --prefix $(@D)
	@touch $@

vpath %.js lib/web/modules fcgi/modules
$(MODULES)/%.js.gz: %.js $(wildcard lib/web/modules/parts/* fcgi/modules/parts/*) $(NPM)/ready
	@NODE_PATH=$(NPM)/node_modules $(NPM)/node_modules/.bin/esbuild $< --bundle --minify --format=esm \
		--target=es2022 --log-level=warning --outfile=$(basename $@)
	@gzip --force --no-name $(basename $@)

$(MODULES)/magick.wasm.gz: $(NPM)/ready
	@mkdir -p $(@D)
	@gzip --no-name <$(NPM)/node_modules/@imagemagick/magick-wasm/dist/x86/magick.wasm >$@

CHUNKER_EXPORTS := window_start window_bytes small_file_bytes max_chunk_bytes chunk_length
$(MODULES)/chunker.wasm.gz: fcgi/modules/chunker_exports.cpp $(wildcard lib/content/chunker.*) | build-packages
	@mkdir -p $(@D)
	@clang++-16 --target=wasm32-wasi --sysroot=/usr -isystem /usr/include/wasm32-wasi/c++/v1 -std=c++20 -I. \
		$(WARNINGS) -O2 -fno-exceptions -mexec-model=reactor -s $(CHUNKER_EXPORTS:%=-Wl,--export=%) \
		$(filter %.cpp,$^) -o $(basename $@)
	@gzip --force --no-name $(basename $@)

# The licences of the libraries in the modules, for the installers.
$(MODULES)/licences.txt: $(NPM)/ready
	@mkdir -p $(@D)
	@cd $(NPM)/node_modules && tail -n +1 $$(ls -d */LICENSE @*/*/LICENSE @*/*/NOTICE) >$(abspath $@)
