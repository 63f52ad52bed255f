// Hive's and Spark's SQL.
grammar Sql;

options { caseInsensitive = true; }

// Keywords are read as WORDs and looked up by KeywordLexer: a rule for each would slow the start.
tokens {
  ASYNC, AT, CRON, EVERY, EXPECT, FAIL, MATERIALIZED, PRIVATE, READ_FILES, SCHEDULE, STREAM,
  STREAMING, UPDATE, VIOLATION,
  DIRECTORY, INPATH, INSERT, LOAD, NAME, OVERWRITE, TRUNCATE,
  MASK,
  CONNECTION, CONNECTIONS, REMOTE_QUERY,
  BEGIN, COMMIT, DROPPED, HISTORY, METADATA, RESTORE, ROLLBACK, START, TRANSACTION, UNDROP, VERSION,
  WORK,
  CATALOG, GOVERNED, GRANT, GRANTS, GROUPS, LOCATIONS, MEMBERS, METASTORE, PASSWORD, PRINCIPAL,
  PRINCIPALS, REMOVE, REVOKE, SERVICE, TOKEN, TOKENS, URL, USERS,
  CATALOGS, COMPUTE, CONTAINS, DATA, DETERMINISTIC, LANGUAGE, NOSCAN, READS, SQL, STATISTICS, SYSTEM,
  ADD, AFTER, ALL, ALTER, ANALYZE, AND, ANTI, ANY, ARCHIVE, ARRAY, AS, ASC, BETWEEN, BOTH, BUCKET,
  BUCKETS, BY, CASCADE, CASE, CAST, CHANGE, CHECK, CLUSTER, CLUSTERED, COLLECTION, COLUMN, COLUMNS,
  COMMENT, COMPACT, CONCATENATE, CONSTRAINT, COST, CREATE, CROSS, CUBE, CURRENT, DATABASE,
  DATABASES, DATE, DAY, DAYS, DBPROPERTIES, DEFAULT, DEFINED, DELIMITED, DESC, DESCRIBE,
  DIRECTORIES, DISABLE, DISTINCT, DISTRIBUTE, DIV, DOUBLE, DROP, ELSE, ENABLE, END, ENFORCED,
  ESCAPE, ESCAPED, EXCEPT, EXCHANGE, EXCLUDE, EXISTS, EXPLAIN, EXTENDED, EXTERNAL, EXTRACT, FALSE,
  FIELDS, FILE, FILEFORMAT, FILTER, FIRST, FOLLOWING, FOR, FOREIGN, FORMAT, FORMATTED, FROM, FULL,
  FUNCTION, FUNCTIONS, GROUP, GROUPING, HAVING, HOUR, HOURS, IF, IGNORE, ILIKE, IN, INCLUDE, INNER,
  INPUTFORMAT, INTERSECT, INTERVAL, INTO, IS, ITEMS, JOIN, KEY, KEYS, LAST, LATERAL, LEADING, LEFT,
  LIKE, LIMIT, LINES, LOCAL, LOCATION, MANAGEDLOCATION, MAP, MICROSECOND, MICROSECONDS, MILLISECOND,
  MILLISECONDS, MINUS, MINUTE, MINUTES, MONTH, MONTHS, MSCK, NATURAL, NORELY, NOT, NOVALIDATE, NULL,
  NULLS, OF, OFFSET, ON, OPTIONS, OR, ORDER, OUT, OUTER, OUTPUTFORMAT, OVER, OWNER, PARTITION,
  PARTITIONED, PARTITIONS, PERCENT, PIVOT, POSITION, PRECEDING, PRECISION, PRIMARY, PROPERTIES,
  PURGE, QUALIFY, QUERY, RANGE, RECOVER, RECURSIVE, REFERENCES, REFRESH, REGEXP, RELY, RENAME,
  REPAIR, REPEATABLE, REPLACE, RESET, RESPECT, RESTRICT, RETURN, RETURNS, RIGHT, RLIKE, ROLE,
  ROLLUP, ROW, ROWS, SCHEMA, SCHEMAS, SECOND, SECONDS, SELECT, SEMI, SERDE, SERDEPROPERTIES, SET,
  SETS, SHOW, SKEWED, SOME, SORT, SORTED, STORED, STRUCT, SUBSTR, SUBSTRING, SYNC, TABLE, TABLES,
  TABLESAMPLE, TBLPROPERTIES, MACRO, TEMPORARY, TERMINATED, THEN, TIME, TIMESTAMP, TIMESTAMP_LTZ,
  TIMESTAMP_NTZ, TO, TOUCH, TRAILING, TRANSACTIONAL, TRIM, TRUE, TRY_CAST, TYPE, UNARCHIVE,
  UNBOUNDED, UNION, UNIQUE, UNKNOWN, UNPIVOT, UNSET, USE, USER, USING, VALIDATE, VALUES, VIEW,
  VIEWS, WEEK, WEEKS, WHEN, WHERE, WINDOW, WITH, WITHIN, YEAR, YEARS, ZONE,
  CACHE, CLEAR, LAZY, LEVEL, MAX, OVERLAY, PLACING, RECURSION, UNCACHE
}

statement: command ';'* EOF;

command
  : query                                                                          # select
  | (WITH RECURSIVE? namedQuery (',' namedQuery)*)?
      (insertion | FROM relation (',' relation)* insertion+)                       # insert
  | LOAD DATA LOCAL? INPATH string OVERWRITE? INTO TABLE qualifiedName
      partitionSpec?                                                               # loadData
  | TRUNCATE TABLE? qualifiedName partitionSpec?                                   # truncate
  | EXPLAIN detail=(ANALYZE | EXTENDED | FORMATTED | COST)? query                    # explain
  | (BEGIN (TRANSACTION | WORK)? | START TRANSACTION)                              # begin
  | end=(COMMIT | ROLLBACK) (TRANSACTION | WORK)?                                  # endTransaction
  | historyReport                                                                  # reportHistory
  | historyChange                                                                  # changeHistory
  | accessChange                                                                  # changeAccess
  | accessReport                                                                   # reportAccess
  | connectionChange                                                               # changeConnection
  | connectionReport                                                               # reportConnection
  | USE (DATABASE | SCHEMA)? qualifiedName                                         # use
  | SET TIME ZONE (LOCAL | operand)                                                # setTimeZone
  | SET (~';')*                                                                    # set
  | RESET (~';')*                                                                  # reset

  | CREATE (DATABASE | SCHEMA) ifNotExists? qualifiedName databaseClause*          # createDatabase
  | ALTER (DATABASE | SCHEMA) qualifiedName SET
      ((DBPROPERTIES | PROPERTIES) properties | location | OWNER owner)            # alterDatabase
  | DROP (DATABASE | SCHEMA) ifExists? qualifiedName (RESTRICT | CASCADE)?         # dropDatabase

  | (CREATE (OR REPLACE)? kind=(EXTERNAL | TEMPORARY | TRANSACTIONAL)? | REPLACE)
      TABLE ifNotExists? qualifiedName
      tableShape? tableClause* (AS query)?                                         # createTable
  | ALTER (TABLE | datasetKind) qualifiedName
      ( SET rowFilter
      | DROP ROW FILTER
      | (ALTER | CHANGE) COLUMN? word (SET columnMask | DROP MASK)
      )                                                                            # alterPolicy
  | ALTER (TABLE | VIEW | datasetKind) qualifiedName partitionSpec? alteration     # alterTable
  | DROP (TABLE | VIEW) ifExists? qualifiedName PURGE?                             # dropTable
  | (MSCK REPAIR? | REPAIR) TABLE qualifiedName
      (action=(ADD | DROP | SYNC) PARTITIONS)?                                     # repairTable
  | ANALYZE TABLE qualifiedName partitionSpec? COMPUTE STATISTICS
      (NOSCAN | FOR (ALL COLUMNS | COLUMNS (word (',' word)*)?))?                  # analyzeTable
  | ANALYZE TABLES ((FROM | IN) qualifiedName)? COMPUTE STATISTICS NOSCAN?         # analyzeTables
  | REFRESH (datasetKind | TABLE)? qualifiedName FULL? (SYNC | ASYNC)?             # refreshTable
  | datasetChange                                                                  # changeDataset
  | CACHE LAZY? TABLE qualifiedName (OPTIONS properties)? (AS? query)?             # cache
  | (UNCACHE TABLE ifExists? qualifiedName | CLEAR CACHE)                          # uncache
  | CREATE (OR REPLACE)? TEMPORARY? VIEW ifNotExists? qualifiedName
      ('(' viewColumn (',' viewColumn)* ')')? comment? (TBLPROPERTIES properties)?
      (AS query | viewFiles)                                                       # createView

  | CREATE (OR REPLACE)? TEMPORARY? FUNCTION ifNotExists? qualifiedName
      '(' (functionParameter (',' functionParameter)*)? ')'
      (RETURNS (TABLE ('(' columnDefinitions ')')? | type))? functionTrait*
      RETURN (query | expression)                                                  # createFunction
  | CREATE TEMPORARY MACRO qualifiedName
      '(' (functionParameter (',' functionParameter)*)? ')' expression             # createFunction
  | DROP (TEMPORARY? FUNCTION | TEMPORARY MACRO) ifExists? qualifiedName           # dropFunction

  | SHOW CATALOGS pattern?                                                         # showCatalogs
  | SHOW (DATABASES | SCHEMAS) ((FROM | IN) word)? pattern?                        # showDatabases
  | SHOW TABLE EXTENDED ((FROM | IN) qualifiedName)? pattern partitionSpec?        # showTableExtended
  | SHOW (TABLES | VIEWS) ((FROM | IN) qualifiedName)? pattern?                    # showTables
  | SHOW COLUMNS (FROM | IN) table=qualifiedName ((FROM | IN) database=word)?      # showColumns
  | SHOW PARTITIONS qualifiedName partitionSpec?                                   # showPartitions
  | SHOW TBLPROPERTIES qualifiedName ('(' propertyKey ')')?                        # showProperties
  | SHOW CREATE TABLE qualifiedName                                                # showCreateTable
  | SHOW (USER | SYSTEM | ALL)? FUNCTIONS ((FROM | IN) qualifiedName)? pattern?    # showFunctions
  | (DESCRIBE | DESC) (DATABASE | SCHEMA) EXTENDED? qualifiedName                  # describeDatabase
  | (DESCRIBE | DESC) FUNCTION EXTENDED? (word ('.' word)* | string | operator)    # describeFunction
  | (DESCRIBE | DESC) QUERY? query                                                 # describeQuery
  | (DESCRIBE | DESC) TABLE? detail=(EXTENDED | FORMATTED)? table=qualifiedName
      partitionSpec? column=qualifiedName?                                         # describeTable
  ;

// Access

accessChange
  : GRANT privilegesOn TO grantee (',' grantee)*                                   # grantPrivileges
  | REVOKE privilegesOn FROM grantee (',' grantee)*                                # revokePrivileges
  | ALTER securable SET? OWNER TO grantee                                          # transfer
  | CREATE principalKind ifNotExists? principal (WITH? password)?                  # createPrincipal
  | DROP principalKind ifExists? principal                                         # dropPrincipal
  | ALTER USER principal (SET | WITH)? password                                    # setPassword
  | ALTER principalKind principal (ENABLE | DISABLE)                               # enablePrincipal
  | ALTER GROUP group=principal (ADD | DROP | REMOVE) principalKind
      members+=principal (',' members+=principal)*                                 # changeMembers
  | (DROP | REVOKE) TOKEN INTEGER                                                  # dropToken
  | USE CATALOG word                                                               # useCatalog
  | CREATE CATALOG ifNotExists? word location? comment?                            # createCatalog
  | DROP CATALOG ifExists? word (RESTRICT | CASCADE)?                              # dropCatalog
  | ALTER CATALOG word SET GOVERNED                                                # governCatalog
  | CREATE EXTERNAL LOCATION ifNotExists? word URL string comment?                 # createLocation
  | DROP EXTERNAL LOCATION ifExists? word                                          # dropLocation
  ;

accessReport
  : SHOW (GRANTS | GRANT) grantee? ON securable                                    # showGrants
  | SHOW (USERS | SERVICE PRINCIPALS | GROUPS (WITH grantee)?) pattern?            # showPrincipals
  | SHOW MEMBERS (OF | IN) GROUP? principal                                        # showMembers
  | SHOW TOKENS                                                                    # showTokens
  | SHOW EXTERNAL LOCATIONS                                                        # showLocations
  | (DESCRIBE | DESC) CATALOG EXTENDED? word                                       # describeCatalog
  ;

privilegesOn: privilege (',' privilege)* ON securable partitionSpec?;

privilege: (~(',' | ';' | ON | INTEGER))+;

securable
  : METASTORE
  | (CATALOG | EXTERNAL LOCATION | CONNECTION) word
  | SERVICE PRINCIPAL principal
  | (SCHEMA | DATABASE | FUNCTION | TABLE | VIEW | datasetKind)? qualifiedName
  ;

grantee: principalKind? principal;

principalKind: USER | GROUP | SERVICE PRINCIPAL;

principal: word | STRING;

password: PASSWORD (string | NULL | '?');

// Connections

connectionChange
  : CREATE CONNECTION ifNotExists? name=word TYPE kind=word connectionOptions
      comment?                                                                     # createConnection
  | ALTER CONNECTION word connectionOptions                                        # alterConnection
  | DROP CONNECTION ifExists? word                                                 # dropConnection
  | CREATE FOREIGN CATALOG ifNotExists? name=word USING CONNECTION connection=word
      (comment (OPTIONS properties)? | OPTIONS properties comment?)?               # createForeignCatalog
  ;

connectionReport: SHOW CONNECTIONS pattern? | (DESCRIBE | DESC) CONNECTION EXTENDED? word;

connectionOptions: OPTIONS '(' connectionOption (',' connectionOption)* ')';

connectionOption
  : propertyKey '='? (text=STRING | INTEGER | '?' | function=word '(' scope=STRING ',' key=STRING ')')
  ;

// History

historyReport
  : (DESCRIBE | DESC) HISTORY historySubject (LIMIT INTEGER)?                      # describeHistory
  | SHOW CREATE TABLE qualifiedName FOR? VERSION AS OF INTEGER                     # showPastTable
  | SHOW TABLES DROPPED ((FROM | IN) qualifiedName)?                               # showDroppedTables
  ;

historyChange
  : RESTORE METADATA OF historySubject TO VERSION (AS OF)? INTEGER                 # restoreMetadata
  | UNDROP (TABLE | VIEW) qualifiedName                                            # undropTable
  ;

historySubject: (TABLE | VIEW | database=(DATABASE | SCHEMA))? qualifiedName;

insertion
  : INSERT
    ( OVERWRITE LOCAL? DIRECTORY string? tableClause*
    | (INTO | OVERWRITE) TABLE? qualifiedName partitionSpec? ifNotExists? (names | BY NAME)?
    ) query
  ;

// Materialized views and streaming tables

datasetChange
  : CREATE (OR (REFRESH | REPLACE))? PRIVATE? datasetKind ifNotExists? qualifiedName
      ('(' (expectation | datasetColumn) (',' (expectation | datasetColumn))* ')')?
      tableClause* (schedule tableClause*)? AS query                               # createDataset
  | ALTER datasetKind qualifiedName ((ADD | ALTER) schedule | DROP SCHEDULE)       # scheduleDataset
  | DROP datasetKind ifExists? qualifiedName PURGE?                                # dropDataset
  ;

datasetKind: MATERIALIZED VIEW | STREAMING TABLE;

datasetColumn: word type?? (NOT NULL)? (comment columnMask? | columnMask comment?)?;

expectation: CONSTRAINT word EXPECT '(' expression ')' (ON VIOLATION (DROP ROW | FAIL UPDATE))?;

schedule: SCHEDULE REFRESH? (EVERY INTEGER unit | CRON cron=string (AT TIME ZONE zone=string)?);

readFiles: READ_FILES '(' expression (',' fileOption)* ')';

fileOption: word '=' '>' expression;

// Definitions

databaseClause
  : comment
  | location
  | MANAGEDLOCATION string
  | WITH (DBPROPERTIES | PROPERTIES) properties
  ;

tableShape
  : '(' tableElement (',' tableElement)* ')'
  | LIKE FILE format=word path=string
  | LIKE qualifiedName
  ;

tableElement: tableConstraint | columnDefinition;

tableConstraint
  : (CONSTRAINT word)?
    ( (PRIMARY KEY | UNIQUE) names
    | FOREIGN KEY names reference
    | CHECK '(' expression ')'
    ) constraintOption*
  ;

columnConstraint
  : (CONSTRAINT word)?
    (NOT NULL | PRIMARY KEY | UNIQUE | reference | DEFAULT value | CHECK '(' expression ')')
    constraintOption*
  ;

reference: REFERENCES qualifiedName names;

constraintOption: ENABLE | DISABLE | VALIDATE | NOVALIDATE | RELY | NORELY | NOT? ENFORCED;

columnDefinition: word type columnConstraint* (comment columnMask? | columnMask comment?)?;

columnMask: MASK qualifiedName (USING COLUMNS '(' operand (',' operand)* ')')?;

rowFilter: ROW FILTER qualifiedName ON '(' (operand (',' operand)*)? ')';

columnDefinitions: columnDefinition (',' columnDefinition)*;

tableClause
  : comment                                                                        # commentClause
  | USING qualifiedName                                                            # usingClause
  | OPTIONS properties                                                             # optionsClause
  | PARTITIONED BY '(' partitionColumn (',' partitionColumn)* ')'                  # partitionedClause
  | buckets                                                                        # bucketsClause
  | skew                                                                           # skewClause
  | ROW FORMAT SERDE string (WITH SERDEPROPERTIES properties)?                     # serdeClause
  | ROW FORMAT DELIMITED delimiter*                                                # delimitedClause
  | STORED AS fileFormat                                                           # storedAsClause
  | STORED BY (string | word) (WITH SERDEPROPERTIES properties)?                   # storedByClause
  | location                                                                       # locationClause
  | TBLPROPERTIES properties                                                       # propertiesClause
  | WITH rowFilter                                                                 # rowFilterClause
  ;

partitionColumn: word (type comment? columnMask?)?;

buckets
  : CLUSTERED BY names (SORTED BY '(' sortedColumn (',' sortedColumn)* ')')? INTO INTEGER BUCKETS
  ;

sortedColumn: word (ASC | DESC)?;

skew: SKEWED BY names ON '(' expressions ')' (STORED AS DIRECTORIES)?;

delimiter
  : kind=(FIELDS | LINES) TERMINATED BY string
  | kind=COLLECTION ITEMS TERMINATED BY string
  | kind=MAP KEYS TERMINATED BY string
  | kind=ESCAPED BY string
  | kind=NULL DEFINED AS string
  ;

fileFormat: INPUTFORMAT input=string OUTPUTFORMAT output=string (SERDE serde=string)? | word;

alteration
  : RENAME TO partitionSpec                                                        # renamePartition
  | RENAME TO qualifiedName                                                        # renameTable
  | RENAME COLUMN from=word TO to=word                                             # renameColumn
  | ADD ifNotExists? newPartition (','? newPartition)*                             # addPartitions
  | DROP ifExists? partitionSpec (',' partitionSpec)* PURGE?                       # dropPartitions
  | RECOVER PARTITIONS                                                             # recoverPartitions
  | (ADD | REPLACE) (COLUMNS | COLUMN)
      ('(' columnDefinitions ')' | columnDefinitions) (CASCADE | RESTRICT)?        # addColumns
  | DROP (COLUMNS | COLUMN) ifExists? (names | word (',' word)*)                   # dropColumns
  | (ALTER | CHANGE) COLUMN? word (TYPE type | comment)                            # alterColumn
  | CHANGE COLUMN? old=word columnDefinition (FIRST | AFTER after=word)?
      (CASCADE | RESTRICT)?                                                        # changeColumn
  | SET TBLPROPERTIES properties                                                   # setProperties
  | UNSET (TBLPROPERTIES | SERDEPROPERTIES) ifExists?
      '(' propertyKey (',' propertyKey)* ')'                                       # unsetProperties
  | SET (SERDE string (WITH SERDEPROPERTIES properties)? | SERDEPROPERTIES properties) # setSerde
  | SET FILEFORMAT fileFormat                                                      # setFileFormat
  | SET location                                                                   # setLocation
  | SET OWNER owner                                                                # setOwner
  | (buckets | NOT (CLUSTERED | SORTED))                                           # setBuckets
  | TOUCH partitionSpec?                                                           # touch
  | AS query                                                                       # replaceQuery
  | (skew | NOT SKEWED | NOT STORED AS DIRECTORIES)                                # setSkew
  | EXCHANGE partitionSpec WITH TABLE qualifiedName                                # exchange
  | ADD tableConstraint                                                            # addConstraint
  | DROP CONSTRAINT word                                                           # dropConstraint
  | SET? what=(SKEWED | ARCHIVE | UNARCHIVE | COMPACT | CONCATENATE)
      (~(';' | BY) (~';')*)?                                                       # otherAlteration
  ;

newPartition: partitionSpec location?;

partitionSpec: PARTITION '(' partitionValue (',' partitionValue)* ')';

partitionValue: word (operator operand)?;

viewColumn: word comment?;

viewFiles: USING word OPTIONS properties;

functionParameter: word type (DEFAULT expression)? comment?;

functionTrait: comment | LANGUAGE SQL | NOT? DETERMINISTIC | CONTAINS SQL | READS SQL DATA;

owner: kind=(USER | ROLE | GROUP) word;

properties: '(' property (',' property)* ')';

property: propertyKey '='? (STRING | INTEGER | NUMBER | TRUE | FALSE);

propertyKey: STRING | word ('.' word)*;

pattern: LIKE? string;

comment: COMMENT string;

location: LOCATION string;

ifExists: IF EXISTS;

ifNotExists: IF NOT EXISTS;

type
  : ARRAY '<' type '>'                                                             # arrayType
  | MAP '<' type ',' type '>'                                                      # mapType
  | STRUCT '<' structField (',' structField)* '>'                                  # structType
  | INTERVAL from=unit (TO to=unit)?                                               # intervalType
  | (DOUBLE PRECISION | TIMESTAMP WITH LOCAL TIME ZONE | identifier)
      ('(' INTEGER (',' INTEGER)? ')')?                                            # simpleType
  ;

structField: word ':'? type comment?;

expressionText: expression EOF;

schemaText: (type | structField (',' structField)*) EOF;

// Queries

query: (WITH RECURSIVE? namedQuery (',' namedQuery)*)? queryTerm (setOperator queryTerm)* ordering;

namedQuery: identifier names? (MAX RECURSION LEVEL levels=INTEGER)? AS? '(' query ')';

setOperator: kind=(UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)?;

queryTerm: selection | inlineTable | TABLE qualifiedName | '(' query ')';

ordering
  : (ORDER BY order=sortItems)?
    (CLUSTER BY cluster=sortItems)?
    (DISTRIBUTE BY distribute=expressions)?
    (SORT BY sort=sortItems)?
    windows?
    (LIMIT (ALL | (skipped=INTEGER ',')? limit=expression))?
    (OFFSET offset=expression)?
  ;

sortItems: sortItem (',' sortItem)*;

sortItem: (ALL | expression) (ASC | DESC)? (NULLS (FIRST | LAST))?;

selection
  : ( SELECT (ALL | DISTINCT)? selectItem (',' selectItem)* (FROM relation (',' relation)*)?
    | FROM relation (',' relation)* SELECT (ALL | DISTINCT)? selectItem (',' selectItem)*
    )
    (WHERE where=expression)?
    groupBy?
    (HAVING having=expression)?
    windows?
    (QUALIFY qualify=expression)?
  ;

selectItem: star | expression (AS (word | STRING | names) | alias)?;

star
  : (table=qualifiedName '.')? '*'
    (EXCEPT '(' excepted+=qualifiedName (',' excepted+=qualifiedName)* ')')?
  ;

groupBy: GROUP BY (ALL | groupingItem (',' groupingItem)* (WITH (ROLLUP | CUBE) | groupingSets)?);

groupingItem: (ROLLUP | CUBE) '(' expressions ')' | groupingSets | '(' ')' | expression;

groupingSets: GROUPING SETS '(' groupingItem (',' groupingItem)* ')';

windows: WINDOW identifier AS window (',' identifier AS window)*;

window
  : identifier
  | '(' identifier?
      ((PARTITION | DISTRIBUTE | CLUSTER) BY expressions)? ((ORDER | SORT) BY sortItems)? frame? ')'
  ;

frame: (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound);

frameBound: CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING);

relation: source extension*;

extension
  : NATURAL? joinKind JOIN source (ON expression | USING names)?                   # join
  | LATERAL VIEW OUTER? word '(' expressions ')' table=alias?
      ((AS word | column=alias) (',' word)*)?                                      # lateralView
  | PIVOT '(' selectItem (',' selectItem)* FOR (word | names)
      IN '(' pivotValue (',' pivotValue)* ')' ')' tableAlias?                      # pivot
  | UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' (valueName=word | names) FOR labelName=word
      IN '(' pivotValue (',' pivotValue)* ')' ')' tableAlias?                      # unpivot
  ;

joinKind: (INNER | CROSS | LEFT OUTER? | LEFT? (SEMI | ANTI) | RIGHT OUTER? | FULL OUTER?)?;

pivotValue: expression (AS? (word | STRING))?;

source
  : inlineTable                                                                    # valuesSource
  | LATERAL? '(' query ')' sample? tableAlias?                                     # querySource
  | '(' relation ')' tableAlias?                                                   # nestedSource
  | STREAM ('(' (readFiles | qualifiedName) ')' | readFiles | qualifiedName) tableAlias? # streamSource
  | readFiles tableAlias?                                                          # filesSource
  | REMOTE_QUERY '(' expression (',' fileOption)* ')' tableAlias?                  # remoteSource
  | LATERAL? identifier '(' expressions? ')' tableAlias?                           # functionSource
  | qualifiedName sample? tableAlias?                                              # tableSource
  ;

inlineTable: VALUES expressions tableAlias?;

sample
  : TABLESAMPLE '('
    ( amount=(INTEGER | NUMBER) (PERCENT | ROWS)
    | BUCKET bucket=INTEGER OUT OF count=INTEGER (ON expressions)?
    ) ')' (REPEATABLE '(' seed=INTEGER ')')?
  ;

tableAlias: (AS word | alias) names?;

// Expressions. Chains are lists rather than trees, so a long one needs no deep stack.

expressions: expression (',' expression)*;

expression: conjunction (OR conjunction)*;

conjunction: negation (AND negation)*;

negation: nots+=(NOT | '!')* value predicate?;

predicate
  : NOT? BETWEEN value AND value                                                   # between
  | NOT? IN '(' query ')'                                                          # inQuery
  | NOT? IN '(' expressions ')'                                                    # inList
  | NOT? kind=(LIKE | ILIKE) quantifier=(ANY | SOME | ALL) '(' expressions ')'     # likeList
  | NOT? kind=(LIKE | ILIKE | RLIKE | REGEXP) value (ESCAPE string)?               # like
  | IS NOT? kind=(NULL | TRUE | FALSE | UNKNOWN)                                   # is
  | IS NOT? DISTINCT FROM value                                                    # isDistinct
  ;

// The binder applies the operators' precedence.
value: operand (operator operand)*;

operator
  : '*' | '/' | '%' | DIV | '+' | '-' | '||' | '&' | '^' | '|' | '<' '<' | '>' '>' '>'?
  | '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>'
  ;

// A unit makes Hive's short interval, `30 days`, wherever it cannot be an alias.
operand: signs+=('-' | '+' | '~')* primary suffix* unit??;

suffix: '.' word | '[' expression ']' | '::' type;

primary
  : (NULL | TRUE | FALSE | INTEGER | NUMBER | BINARY)                              # constant
  | string                                                                         # text
  | '?'                                                                            # parameter
  | ':' word                                                                       # namedParameter
  | kind=(DATE | TIMESTAMP | TIMESTAMP_NTZ | TIMESTAMP_LTZ) STRING                 # typedLiteral
  | INTERVAL (intervalPart+ | STRING)                                              # interval
  | CASE subject=expression? (WHEN when+=expression THEN then+=expression)+
      (ELSE otherwise=expression)? END                                             # caseWhen
  | kind=(CAST | TRY_CAST) '(' expression AS type ')'                              # cast
  | EXISTS '(' query ')'                                                           # exists
  | (ANY | SOME | ALL) '(' query ')'                                               # quantified
  | '(' query ')'                                                                  # subquery
  | '(' expressions ')'                                                            # parenthesized
  | EXTRACT '(' word FROM value ')'                                                # extract
  | (SUBSTRING | SUBSTR) '(' value FROM value (FOR value)? ')'                     # substring
  | POSITION '(' value IN value ')'                                                # position
  | OVERLAY '(' value PLACING value FROM value (FOR value)? ')'                    # overlay
  | TRIM '(' side=(BOTH | LEADING | TRAILING)? characters=value? FROM subject=value ')' # trim
  | identifier '(' (DISTINCT | ALL)? (argument (',' argument)*)? inner=nullTreatment? ')'
      (WITHIN GROUP '(' ORDER BY sortItems ')')?
      (FILTER '(' WHERE filter=expression ')')? outer=nullTreatment? (OVER window)? # call
  | identifier ('.' word)+ '(' expressions? ')'                                    # storedCall
  | identifier                                                                     # name
  ;

argument: star | lambda | expression (AS word)?;

lambda: (identifier | names) '->' expression;

nullTreatment: (IGNORE | RESPECT) NULLS;

intervalPart
  : sign=('-' | '+')? (amount=(INTEGER | NUMBER | STRING) | '(' expression ')')
    from=unit ('(' INTEGER ')')? (TO to=unit)?
  ;

unit
  : YEAR | YEARS | MONTH | MONTHS | WEEK | WEEKS | DAY | DAYS | HOUR | HOURS | MINUTE | MINUTES
  | SECOND | SECONDS | MILLISECOND | MILLISECONDS | MICROSECOND | MICROSECONDS
  ;

string: STRING+;

// Names. Most keywords may be names; the fewer words could follow, the more are allowed.

names: '(' word (',' word)* ')';

qualifiedName: identifier ('.' word)*;

word
  : identifier
  | ALL | AND | AS | BETWEEN | CASE | DISTINCT | ELSE | FALSE | FROM | GROUP | HAVING | IN | IS
  | JOIN | NOT | NULL | ON | OR | ORDER | SELECT | THEN | TRUE | UNION | WHEN | WHERE | WITH
  ;

identifier
  : alias
  | ANTI | CLUSTER | CROSS | DISTRIBUTE | DIV | EXCEPT | FOR | FULL | ILIKE | INNER | INTERSECT
  | LATERAL | LEFT | LIKE | LIMIT | MINUS | NATURAL | OFFSET | PIVOT | QUALIFY | REGEXP | RIGHT
  | RLIKE | SEMI | SORT | TABLESAMPLE | UNPIVOT | USING | WINDOW
  ;

// Any token but a symbol, a literal, or a keyword that the two rules above add.
alias
  : ~(
      '!' | '!=' | '%' | '&' | '(' | ')' | '*' | '+' | ',' | '-' | '->' | '.' | '/' | ':' | '::'
    | ';' | '<' | '<=' | '<=>' | '<>' | '=' | '==' | '>' | '>=' | '?' | '[' | ']' | '^' | '|' | '||'
    | '~' | INTEGER | NUMBER | BINARY | STRING | UNCLOSED | STRAY
    | ALL | AND | AS | BETWEEN | CASE | DISTINCT | ELSE | FALSE | FROM | GROUP | HAVING | IN | IS
    | JOIN | NOT | NULL | ON | OR | ORDER | SELECT | THEN | TRUE | UNION | WHEN | WHERE | WITH
    | ANTI | CLUSTER | CROSS | DISTRIBUTE | DIV | EXCEPT | FOR | FULL | ILIKE | INNER | INTERSECT
    | LATERAL | LEFT | LIKE | LIMIT | MINUS | NATURAL | OFFSET | PIVOT | QUALIFY | REGEXP | RIGHT
    | RLIKE | SEMI | SORT | TABLESAMPLE | UNPIVOT | USING | WINDOW
  )
  ;

INTEGER: DIGIT+;
NUMBER: DIGIT+ [LSY] | (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('E' [+-]? DIGIT+)? ('BD' | [DF])?;
BINARY: 'X\'' ~'\''* '\'';
STRING
  : '\'' (~['\\] | '\\' . | '\'\'')* '\''
  | '"' (~["\\] | '\\' . | '""')* '"'
  | 'R\'' ~'\''* '\''
  | 'R"' ~'"'* '"'
  ;
QUOTED_NAME: '`' (~'`' | '``')* '`';
WORD: ([A-Z_] | DIGIT | [\p{Letter}\p{Mark}])+;
SKIPPED: ([\p{White_Space}\uFEFF]+ | '--' ~[\r\n]* | '/*' COMMENT_TEXT '*'+ '/') -> skip;
UNCLOSED
  : ('\'' (~['\\] | '\\' .)* | '"' (~["\\] | '\\' .)* | '`' ~'`'* | '/*' COMMENT_TEXT '*'*) EOF
  ;
SEMICOLON: ';';
OPEN: '(';
CLOSE: ')';
PARAMETER: '?';
STRAY: .;

fragment DIGIT: [0-9];
fragment COMMENT_TEXT: (~'*' | '*'+ ~[*/])*;
