# What the scripts share. BUILD_DIR names the build folder, and JOBS the number of jobs.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
jobs=${JOBS:-$(nproc)}
python=${PYTHON:-/usr/bin/python3}
packages=$build/packages
package_kinds=(python npm csharp windows)
version=$(sed -n 's/^project(throng VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
export root build jobs python packages version

build_packages=(g++ cmake ninja-build libhwy-dev librecast-dev libglu1-mesa-dev libstb-dev
  libfmt-dev libcli11-dev nlohmann-json3-dev libdraco-dev libmeshoptimizer-dev libb64-dev
  libcgif-dev esbuild)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev)
tool_packages=(git pkg-config luajit python3-jsonschema)
lint_packages=(git clang-format clang-tidy)
fuzz_packages=(clang libclang-rt-dev lld)
determinism_packages=(clang g++-aarch64-linux-gnu qemu-user)

sanitizers="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
sanitizers+=" -D_GLIBCXX_ASSERTIONS"
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}

fail() {
  echo "$1" >&2
  exit 1
}

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. Have its equivalents of these packages installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in $(printf '%s\n' "$@" | sort -u); do
    if [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) != *"ok installed"* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists as they are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=600 --no-install-recommends "${missing[@]}"
}

# Configures the first folder into the second. The other arguments go to CMake.
configure() {
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  cmake -S "$1" -B "$2" --log-level=WARNING \
    ${CMAKE_CXX_COMPILER_LAUNCHER:+"-DCMAKE_CXX_COMPILER_LAUNCHER=$CMAKE_CXX_COMPILER_LAUNCHER"} "${@:3}"
}

# Builds the first argument, a target. The rest go to CMake.
build_target() {
  configure "$root" "$build" -DCMAKE_UNITY_BUILD=ON "${@:2}"
  cmake --build "$build" --parallel "$jobs" --target "$1"
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$output"
}

# Calls a function with each of the other arguments, $jobs at a time. Fails if any call has failed.
# The calls see all functions, but only the variables that are exported.
in_parallel() {
  # shellcheck disable=SC2046
  export -f $(compgen -A function)
  printf '%s\n' "${@:2}" | xargs -d '\n' -n 1 -P "$jobs" bash -euo pipefail -c "$1"' "$0"'
}

# Installs conda-forge's packages in a folder of their own, unless they are there, and prints that
# folder. Arguments: a name for it, and the packages.
conda_packages() {
  local folder=${CONDA_FOLDER:-$root/.cache/conda}/$1
  if [[ ! -f $folder/wanted || $(<"$folder/wanted") != "${*:2}" ]]; then
    command -v micromamba >/dev/null ||
      fail "These come from conda-forge, so micromamba must be on PATH: ${*:2}"
    echo "Installing ${*:2}" >&2
    rm -rf "$folder"
    quietly micromamba create -y -p "$folder" --override-channels -c conda-forge "${@:2}"
    echo "${*:2}" >"$folder/wanted"
  fi
  echo "$folder"
}

# Runs a Python script that imports throng_api, the reader of the C header.
generate() {
  install_packages python3-pycparser >&2
  PYTHONPATH=$root/bindings/api "$python" -B "$@"
}
