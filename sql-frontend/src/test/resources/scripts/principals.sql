CREATE USER p_ann PASSWORD 'first secret';
CREATE USER `p_Bob@example.com`;
CREATE USER IF NOT EXISTS P_ANN;
CREATE GROUP p_ann;
! ALREADY_EXISTS
! A user named p_ann
CREATE GROUP p_team PASSWORD 'x';
! INVALID_ARGUMENT
CREATE USER ` padded`;
! INVALID_ARGUMENT
CREATE GROUP p_team;
CREATE GROUP p_staff;
CREATE SERVICE PRINCIPAL p_etl;
SHOW USERS LIKE 'p_*';
: name string, active boolean
> p_ann | true
> p_Bob@example.com | true
SHOW SERVICE PRINCIPALS 'p_*';
> p_etl | true

-- Groups nest, but not in themselves.
ALTER GROUP p_team ADD USER p_ann, 'p_bob@example.com';
ALTER GROUP p_team ADD SERVICE PRINCIPAL p_etl;
ALTER GROUP p_staff ADD GROUP p_team;
ALTER GROUP p_team ADD GROUP p_staff;
! INVALID_OPERATION
! member of itself
ALTER GROUP p_team ADD USER p_staff;
! OBJECT_NOT_FOUND
ALTER GROUP p_team DROP USER `p_bob@example.com`;
SHOW MEMBERS OF p_team;
> p_ann | user
> p_etl | service principal
SHOW GROUPS WITH USER p_ann;
> p_staff
> p_team
> users

-- The built-in principals stay as they are.
DROP USER admin;
! INVALID_OPERATION
DROP GROUP users;
! INVALID_OPERATION
ALTER USER admin DISABLE;
! INVALID_OPERATION
ALTER GROUP metastore_admins DROP USER admin;
! INVALID_OPERATION
ALTER GROUP admins ADD GROUP users;
! INVALID_OPERATION

-- A user manages only their own password.
AS p_ann;
ALTER USER p_ann PASSWORD 'second secret';
ALTER USER `p_bob@example.com` PASSWORD 'stolen secret';
! PERMISSION_DENIED
! is not in group admins
CREATE USER p_friend;
! PERMISSION_DENIED
ALTER GROUP admins ADD USER p_ann;
! PERMISSION_DENIED
ALTER SERVICE PRINCIPAL p_etl DISABLE;
! PERMISSION_DENIED
! lacks MANAGE on SERVICE PRINCIPAL p_etl

-- A service principal's manager assigns its roles, and is not thereby its user.
AS admin;
GRANT MANAGE ON SERVICE PRINCIPAL p_etl TO p_ann;
AS p_ann;
GRANT USE ON SERVICE PRINCIPAL p_etl TO p_team;
ALTER SERVICE PRINCIPAL p_etl DISABLE;
SHOW GRANTS ON SERVICE PRINCIPAL p_etl;
> admin | MANAGE | SERVICE PRINCIPAL | p_etl | NULL
> p_ann | MANAGE | SERVICE PRINCIPAL | p_etl | NULL
> p_team | USE | SERVICE PRINCIPAL | p_etl | NULL

-- A workspace admin has no way to become a metastore admin.
AS admin;
CREATE GROUP p_keepers;
ALTER GROUP metastore_admins ADD GROUP p_keepers;
ALTER GROUP admins ADD GROUP p_staff;
AS p_ann;
CREATE USER p_friend;
ALTER GROUP metastore_admins ADD USER p_ann;
! PERMISSION_DENIED
! is not in group metastore_admins
ALTER GROUP p_keepers ADD USER p_friend;
! PERMISSION_DENIED
ALTER USER admin PASSWORD 'stolen secret';
! PERMISSION_DENIED
CREATE CATALOG p_own;
! PERMISSION_DENIED
! CREATE CATALOG on METASTORE
SELECT * FROM system.access.audit;
! PERMISSION_DENIED

-- A new principal with an old name inherits nothing.
AS admin;
GRANT USE CATALOG ON CATALOG main TO p_friend;
DROP USER p_friend;
DROP USER p_friend;
! OBJECT_NOT_FOUND
DROP USER IF EXISTS p_friend;
CREATE USER p_friend;
AS p_friend;
USE CATALOG main;
! PERMISSION_DENIED
! USE CATALOG on CATALOG main

-- The audit log tells who did or was refused what, and holds no password.
AS admin;
SELECT action, object_type, object_name, outcome FROM system.access.audit
WHERE principal = 'p_ann' AND action IN ('SET_PASSWORD', 'CREATE_PRINCIPAL') ORDER BY ALL;
> CREATE_PRINCIPAL | USER | p_friend | ALLOWED
> CREATE_PRINCIPAL | USER | p_friend | DENIED
> SET_PASSWORD | USER | admin | DENIED
> SET_PASSWORD | USER | p_Bob@example.com | DENIED
> SET_PASSWORD | USER | p_ann | ALLOWED
SELECT count(*) FROM system.access.audit WHERE concat(object_name, detail) LIKE '% secret%';
> 0
SELECT count(*) > 0 FROM system.access.audit WHERE event_time >= now() - INTERVAL 1 HOUR;
> true
SELECT count(*) FROM system.access.audit WHERE TIMESTAMP '2020-01-01' > event_time;
> 0
GRANT SELECT ON TABLE system.access.audit TO p_friend;
AS p_friend;
SELECT DISTINCT object_name, outcome FROM system.access.audit WHERE principal = 'p_friend' ORDER BY 1;
> main | DENIED
> system.access.audit | ALLOWED
