// One process runs them all, since each would have to compile the module again.
import './bad_input.js';
import './crowd.js';
import './influence.js';
import './lifetime.js';
import './navmesh.js';
