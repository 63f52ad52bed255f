package io.forager.metastore.internal.store;

import io.forager.catalog.FunctionDefinition;
import javax.jdo.annotations.Column;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;

/** A row of {@code forager_functions}. */
@PersistenceCapable(table = "forager_functions")
class FunctionEntity {
  @PrimaryKey long id;

  @Column(name = "catalog_name")
  String catalogName;

  @Column(name = "database_name")
  String databaseName;

  @Column(length = 256)
  String name;

  @Column(jdbcType = "LONGVARCHAR")
  String definition;

  FunctionEntity(long id, FunctionDefinition function) {
    this.id = id;
    this.catalogName = function.database().catalog();
    this.databaseName = function.database().name();
    this.name = function.name();
    this.definition = Json.write(function);
  }

  FunctionDefinition function() {
    return Json.read(definition, FunctionDefinition.class);
  }
}
