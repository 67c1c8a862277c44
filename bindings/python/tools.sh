# What this folder's scripts share. They source it after scripts/common.sh.
here=$root/bindings/python

# Prints the folder of the tools that build and repair the wheel.
build_tools() {
  conda_packages python-build python=3.11 nanobind=2.12.0 scikit-build-core=1.1.1 pycparser=3.11 \
    auditwheel=6.6.0 patchelf=0.19.2
}

# Runs pip in the given Python with those tools, which are pure Python, and without PyPI.
offline_pip() {
  local tools
  tools=$(build_tools)
  PYTHONPATH=$tools/lib/python3.11/site-packages CMAKE_BUILD_PARALLEL_LEVEL=$jobs \
    "$1" -m pip --disable-pip-version-check "$2" --no-index --no-build-isolation "${@:3}"
}

# Makes a virtual environment of the system's Python, which sees the system's NumPy and pip.
system_environment() {
  install_packages python3-numpy python3-pip
  "$python" -m venv --system-site-packages --without-pip "$1"
}

# Installs the built wheel for the given Python.
install_wheel() {
  quietly "$1" -m pip install --no-index --no-deps "$packages/throng-$version"-*.whl
}

# Prints the folder of a Python with all that the tests and the examples need.
test_tools() {
  conda_packages python-test python=3.11 numpy=2.4.6 matplotlib-base=3.11.2 gymnasium=1.2.3 \
    distributed=2026.8.0 pytest=9.1.1 mypy=2.3.0
}

# Runs the first sample of the manual in the given Python, in a new folder.
run_first_sample() {
  mkdir "$2"
  sed -n '/^```python$/,/^```$/{/^```$/q; /^```/!p}' "$root/docs/python.md" >"$2/sample.py"
  local output
  output=$(cd "$2" && "$1" sample.py)
  echo "$output"
  [[ $output == "20 of 20 have arrived"* ]] || fail "The first sample has not done its job."
}
