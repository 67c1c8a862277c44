# The native builds check the version of the same headers.
set(PACKAGE_VERSION_COMPATIBLE TRUE)
