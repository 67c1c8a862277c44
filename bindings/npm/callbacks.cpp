// JavaScript cannot make a function pointer. So the module imports the two callbacks of the C API,
// and hands out their addresses.
#ifdef __wasm__
#define THRONG_IMPORT(name) __attribute__((import_module("throng"), import_name(#name)))
#define THRONG_EXPORT(name) __attribute__((export_name(#name)))
#else  // For the linters.
#define THRONG_IMPORT(name)
#define THRONG_EXPORT(name)
#endif

THRONG_IMPORT(draw) void draw(void* context, const void* shape);
THRONG_IMPORT(sees) unsigned sees(void* context, const void* from, const void* to);

THRONG_EXPORT(drawer_address) auto* drawer_address() { return draw; }
THRONG_EXPORT(sight_test_address) auto* sight_test_address() { return sees; }
