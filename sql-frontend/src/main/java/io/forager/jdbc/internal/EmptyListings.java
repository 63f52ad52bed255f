package io.forager.jdbc.internal;

import java.sql.SQLException;

/** The columns that JDBC prescribes for the listings in which the driver has nothing to show. */
final class EmptyListings {
  private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
  private static final String TYPE = "TYPE_CAT TYPE_SCHEM TYPE_NAME ";
  private static final String PROCEDURE = "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME ";
  private static final String FUNCTION = "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME ";
  private static final String GRANT = "GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE";
  private static final String ARGUMENT =
      """
      COLUMN_NAME COLUMN_TYPE:smallint DATA_TYPE:int TYPE_NAME PRECISION:int LENGTH:int
      SCALE:smallint RADIX:smallint NULLABLE:smallint REMARKS
      """;
  private static final String POSITION = "CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE ";

  private EmptyListings() {}

  static String heading(String method) throws SQLException {
    return switch (method) {
      case "getIndexInfo" ->
          TABLE
              + """
              NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:smallint ORDINAL_POSITION:smallint
              COLUMN_NAME ASC_OR_DESC CARDINALITY:bigint PAGES:bigint FILTER_CONDITION
              """;
      case "getBestRowIdentifier", "getVersionColumns" ->
          """
          SCOPE:smallint COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
          DECIMAL_DIGITS:smallint PSEUDO_COLUMN:smallint
          """;
      case "getPseudoColumns" ->
          TABLE
              + """
              COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int
              COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int IS_NULLABLE
              """;
      case "getTablePrivileges" -> TABLE + GRANT;
      case "getColumnPrivileges" -> TABLE + "COLUMN_NAME " + GRANT;
      case "getSuperTables" -> TABLE + "SUPERTABLE_NAME";
      case "getProcedures" ->
          PROCEDURE + "RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE:smallint SPECIFIC_NAME";
      case "getProcedureColumns" ->
          PROCEDURE
              + ARGUMENT
              + "COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int "
              + POSITION
              + "SPECIFIC_NAME";

      case "getFunctionColumns" -> FUNCTION + ARGUMENT + POSITION + "SPECIFIC_NAME";
      case "getUDTs" -> TYPE + "CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:smallint";
      case "getSuperTypes" -> TYPE + "SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME";
      case "getAttributes" ->
          TYPE
              + """
              ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int DECIMAL_DIGITS:int
              NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int
              """
              + POSITION
              + "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint";
      case "getClientInfoProperties" -> "NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION";
      default -> throw SqlErrors.unsupported(method);
    };
  }
}
