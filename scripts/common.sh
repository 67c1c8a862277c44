# What the scripts share. BUILD_DIR names the build folder, and JOBS the number of jobs.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${BUILD_DIR:-$root/build}
jobs=${JOBS:-$(nproc)}

build_packages=(g++ cmake make libhwy-dev librecast-dev libtinyobjloader-dev libstb-dev libfmt-dev
  libcli11-dev nlohmann-json3-dev libtinygltf-dev libcgif-dev)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev)

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. Have its equivalents of these packages installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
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
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Builds the first argument, a target. The rest go to CMake.
build_target() {
  cmake -S "$root" -B "$build" "${@:2}"
  cmake --build "$build" --parallel "$jobs" --target "$1"
}
