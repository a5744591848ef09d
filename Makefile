# Shortcuts over CMake. The program is build/limn.
BUILD ?= build
WERROR ?= OFF
SANITIZE ?=
CTEST ?=
BUILD_TYPE ?= Release

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=$(BUILD_TYPE) \
	-DLIMN_TESTS=$(1) -DLIMN_BENCH=$(1) -DLIMN_WERROR=$(WERROR) -DLIMN_SANITIZE=$(SANITIZE)
sources = $(shell find bench examples include python src tests -name '*.[ch]' -o -name '*.cpp')

.PHONY: all demo package test bench lint format clean
.NOTPARALLEL:

all:
	@scripts/install-packages build
	$(call configure,OFF)
	cmake --build $(BUILD)

demo: all
	@scripts/render-examples $(BUILD)/limn out

package: all
	@scripts/install-packages package
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

test:
	@scripts/install-packages build test
	$(call configure,ON)
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --output-on-failure --no-tests=error --timeout 300 -j $$(nproc) $(CTEST)

# docs/performance.md explains SHADERS, PASSES, MESA, PROSPERO, MSDFGEN, PLUTOVG, ICONS, DOCS and ONLY.
bench:
	@scripts/install-packages build test
	$(call configure,ON) -DLIMN_MSDFGEN=$(abspath $(MSDFGEN))
	cmake --build $(BUILD) --target limn-bench
	$(BUILD)/limn-bench $(SHADERS:%=--shaders %) $(PASSES:%=--passes %) $(MESA:%=--mesa %) \
		$(PROSPERO:%=--prospero %) $(MSDFGEN:%=--msdfgen %) $(PLUTOVG:%=--plutovg %) \
		$(ICONS:%=--icons %) $(DOCS:%=--docs .) $(ONLY)

# The build comes first, since it generates files that the sources include.
lint:
	@scripts/install-packages build test lint
	$(call configure,ON)
	cmake --build $(BUILD)
	@scripts/lint $(BUILD)

format:
	@scripts/install-packages lint
	@clang-format -i $(sources)

clean:
	rm -rf build build-aarch64 build-coverage build-python build-sanitize out
