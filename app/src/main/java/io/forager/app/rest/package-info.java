/** The REST API, in the shapes of Databricks. Routes translate, and the metastore decides. */
@NullMarked
package io.forager.app.rest;

import org.jspecify.annotations.NullMarked;
