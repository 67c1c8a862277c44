foreach(suite Navmesh Files Crowd Inspection Influence Snapshots Errors SameBits Memory)
  add_test(NAME CApi.${suite} COMMAND c_tests ${suite})
endforeach()
